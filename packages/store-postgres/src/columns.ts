/** Rows are sent as one array for each column, so that a statement is the same for any number of them. */
export type Columns<Row extends unknown[]> = { [Position in keyof Row]: Row[Position][] };

/** Each column is sent as one text, which must stay well within what Node and PostgreSQL can hold. */
const MOST_CHARACTERS = 32_000_000;

export function toColumns<Row extends unknown[]>(rows: readonly Row[], width: Row["length"]): Columns<Row> {
  return Array.from({ length: width }, (_, position) => rows.map((row) => row[position])) as Columns<Row>;
}

/** Splits rows between as few statements as their texts allow. */
export function inParts<Row extends unknown[]>(rows: readonly Row[]): Row[][] {
  const parts: Row[][] = [];
  let characters = Number.POSITIVE_INFINITY;
  for (const row of rows) {
    if (characters > MOST_CHARACTERS) {
      parts.push([]);
      characters = 0;
    }
    parts.at(-1)?.push(row);
    for (const value of row) if (typeof value === "string") characters += value.length;
  }
  return parts;
}
