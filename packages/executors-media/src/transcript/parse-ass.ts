import { CLOCK, toSeconds } from "./clock";
import type { Segment } from "./transcript";

const ONLY_CLOCK = new RegExp(`^(?:${CLOCK})$`);

export function parseAss(lines: readonly string[], badLine: (index: number) => Error): Segment[] {
  let columns = "layer,start,end,style,name,marginl,marginr,marginv,effect,text".split(",");
  const cues = new Map<string, Segment>();
  for (const [index, line] of lines.entries()) {
    const [, key, value = ""] = line.match(/^(format|dialogue)\s*:(.*)/is) ?? [];
    if (key === undefined) continue;
    const cells = value.split(",");
    if (key.toLowerCase() === "format") {
      const names = cells.map((cell) => cell.trim().toLowerCase());
      if (names.includes("text")) columns = names;
      continue;
    }
    const [start, end] = ["start", "end"].map((column) => {
      const clock = cells[columns.indexOf(column)]?.trim() ?? "";
      if (!ONLY_CLOCK.test(clock) || cells.length < columns.length) throw badLine(index);
      return toSeconds(clock);
    }) as [number, number];
    const text = assText(cells.slice(columns.indexOf("text")).join(","));
    // Styled scripts draw one line several times, in layers.
    cues.set(`${start} ${end} ${text}`, { start, end, text });
  }
  return [...cues.values()];
}

/** Drops override tags, and the vector drawings that lie between `\p1` and `\p0`. */
function assText(markup: string): string {
  let drawing = false;
  let text = "";
  for (const [index, part] of markup.split(/(?<!\\)\{([^{}]*)\}/).entries()) {
    if (index % 2 === 0) text += drawing ? "" : part;
    else for (const [, scale] of part.matchAll(/\\p(\d+)/g)) drawing = Number(scale) > 0;
  }
  return text
    .replaceAll("\\N", "\n")
    .replace(/\\[nh]/g, " ")
    .replace(/\\([{}])/g, "$1");
}
