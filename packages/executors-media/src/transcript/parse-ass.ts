import { assClock, CLOCK, toSeconds } from "./clock";
import type { Cue } from "./repeats";

const ONLY_CLOCK = new RegExp(`^(?:${CLOCK})$`);

interface AssFile {
  cues: Cue[];
  /** The whole script, styles included, in the strict form that libass needs: it skips any other line in silence. */
  script: string;
}

export function parseAss(lines: readonly string[], badLine: (index: number, problem?: string) => Error): AssFile {
  let columns = "layer,start,end,style,name,marginl,marginr,marginv,effect,text".split(",");
  const cues: Cue[] = [];
  const script = lines.map((line, index) => {
    const [, key, value = ""] = line.match(/^(format|dialogue)\s*:(.*)/is) ?? [];
    if (key === undefined) return plain(line);
    const cells = value.split(",");
    if (key.toLowerCase() === "format") {
      const names = cells.map(plain);
      // Styles have a Format line too.
      if (names.some((name) => /^(start|end|text)$/i.test(name))) {
        columns = names.map((name) => name.toLowerCase());
        const isWhole = columns.includes("start") && columns.includes("end") && columns.at(-1) === "text";
        if (!isWhole) throw badLine(index, "must name the columns Start, End and, last of all, Text");
      }
      return `Format: ${names.join(", ")}`;
    }
    const fields = cells.slice(0, columns.length - 1).map(plain);
    const [start, end] = ["start", "end"].map((column) => {
      const clock = fields[columns.indexOf(column)] ?? "";
      if (!ONLY_CLOCK.test(clock) || cells.length < columns.length) throw badLine(index);
      return toSeconds(clock);
    }) as [number, number];
    const markup = cells.slice(fields.length).join(",");
    cues.push({ start, end, markup, text: assText(markup) });
    fields[columns.indexOf("start")] = assClock(start);
    fields[columns.indexOf("end")] = assClock(end);
    return `Dialogue: ${fields.join(",")},${markup}`;
  });
  return { cues, script: `${script.join("\n")}\n` };
}

/** Text that was copied from a web page has no-break spaces. */
function plain(text: string): string {
  return text.replaceAll("\u00a0", " ").trim();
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
