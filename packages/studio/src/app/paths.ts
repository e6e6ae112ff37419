/** The address of one thing. The router decodes a path once and `idIn` again, so a % is encoded twice. */
export function pathOf(section: string, id: string): string {
  return `/${section}/${encodeURIComponent(id).replaceAll("%25", "%2525")}`;
}

export function idIn(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
