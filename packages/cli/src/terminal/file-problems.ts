import stringWidth from "fast-string-width";
import type { FileProblem } from "../workflow-file/source-text";
import { printableLine } from "./printable";
import { colors } from "./streams";

const MOST_SHOWN = 20;
/** How much of a long line is shown on each side of the mistake. */
const CONTEXT = 50;

/** Problems as compilers show them, with a `file:line:column` that editors and terminals link to. */
export function formatProblems(severity: "error" | "warning", problems: readonly FileProblem[]): string {
  const paint = severity === "error" ? colors.red : colors.yellow;
  const shown = problems.slice(0, MOST_SHOWN).map(({ file, line, column, message, source }) => {
    const start = Math.max(0, column - 1 - CONTEXT);
    const before = printableLine(`${start > 0 ? "…" : ""}${source.slice(start, column - 1)}`);
    const end = column - 1 + CONTEXT;
    const after = printableLine(`${source.slice(column - 1, end)}${source.length > end ? "…" : ""}`);
    return [
      `${colors.bold(`${printableLine(file)}:${line}:${column}:`)} ${paint(`${severity}:`)} ${printableLine(message)}`,
      `${colors.dim(`  ${line} |`)} ${before}${after}`,
      `${colors.dim(`  ${" ".repeat(`${line}`.length)} |`)} ${" ".repeat(stringWidth(before))}${paint("^")}`,
    ].join("\n");
  });
  if (problems.length > MOST_SHOWN) shown.push(`and ${problems.length - MOST_SHOWN} more.`);
  return shown.join("\n");
}
