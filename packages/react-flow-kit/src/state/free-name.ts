/** The first of `base`, `base_2`, … that is not taken. */
export function freeName(base: string, taken: { has(name: string): boolean }): string {
  if (!taken.has(base)) return base;
  const stem = base.replace(/_\d+$/, "").slice(0, 190);
  let count = 2;
  while (taken.has(`${stem}_${count}`)) count++;
  return `${stem}_${count}`;
}
