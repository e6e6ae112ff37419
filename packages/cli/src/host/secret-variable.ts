/** The variable that stands in for a stored secret. A shell allows no dash, dot or space in its name. */
export function secretVariableOf(name: string): string {
  return `FREDICA_SECRET_${name.toUpperCase().replace(/[-. ]/g, "_")}`;
}
