import stringWidth from "fast-string-width";
import { cut } from "./cut";
import { printableLine } from "./printable";
import { stdoutColors } from "./streams";

export type Cell = string | number | null | undefined;

const PAINTS = new Map([
  ["completed", stdoutColors.green],
  ["ok", stdoutColors.green],
  ["failed", stdoutColors.red],
  ["running", stdoutColors.cyan],
  ["waiting", stdoutColors.yellow],
  ["cancelled", stdoutColors.yellow],
  ["missing", stdoutColors.yellow],
  ["skipped", stdoutColors.dim],
]);
const NARROWEST_LAST_COLUMN = 30;

/** Aligned columns on stdout. A terminal gets colours under STATUS, and the last column cut unless `isWhole`. */
export function printTable(
  header: readonly string[],
  rows: readonly (readonly Cell[])[],
  { isWhole = false } = {},
): void {
  const lines = [header, ...rows].map((row) => row.map((cell) => printableLine(`${cell ?? "-"}`)));
  const last = header.length - 1;
  const widths = header
    .slice(0, last)
    .map((_, column) => lines.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? "")), 0) + 2);
  const room = process.stdout.columns && process.stdout.columns - widths.reduce((sum, width) => sum + width, 1);
  const format = (cell: string, column: number): string => {
    if (column === last) return room && !isWhole ? cut(cell, Math.max(room, NARROWEST_LAST_COLUMN)) : cell;
    const paint = header[column] === "STATUS" ? PAINTS.get(cell) : undefined;
    return (paint?.(cell) ?? cell) + " ".repeat((widths[column] as number) - stringWidth(cell));
  };
  const [head, ...body] = lines.map((row) => row.map(format).join("").trimEnd());
  process.stdout.write(`${[stdoutColors.dim(head), ...body].join("\n")}\n`);
}
