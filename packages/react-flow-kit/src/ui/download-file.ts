export function downloadUrl(name: string, href: string): void {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

export function downloadFile(name: string, text: string, type = "application/json"): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  downloadUrl(name, href);
  URL.revokeObjectURL(href);
}
