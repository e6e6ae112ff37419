import truncatedWidth from "fast-string-truncated-width";

/** At most `limit` columns of a terminal. */
export function cut(text: string, limit: number): string {
  const { index, truncated } = truncatedWidth(text, { limit, ellipsis: "…" });
  return truncated ? `${text.slice(0, index)}…` : text;
}
