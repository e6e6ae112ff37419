/** `crypto.randomUUID` is missing on pages that are not served over HTTPS. */
export function newRequestId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
}
