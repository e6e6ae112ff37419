export function downloadUrl(name: string, href: string): void {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

export function downloadJson(name: string, value: unknown): void {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(value, null, 2)}\n`], { type: "application/json" }));
  downloadUrl(`${name}.json`, href);
  URL.revokeObjectURL(href);
}
