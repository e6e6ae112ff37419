import { parseJson } from "@fredica/core/internal";

/** The marks that reasoning models put around their thoughts. */
const MARKS: readonly (readonly [open: string, close: string])[] = [
  ["<think>", "</think>"],
  ["<thinking>", "</thinking>"],
  ["<thought>", "</thought>"],
  ["<seed:think>", "</seed:think>"],
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
  ["<|channel|>analysis<|message|>", "<|channel|>final<|message|>"],
];

/**
 * A server with no reasoning parser leaves the model's thoughts at the start of the answer. Some chat templates put the
 * opening mark in the prompt, so only the closing one comes. A mark that the prompt names may be the answer's subject,
 * or a form that was asked for.
 */
export function withoutThoughts(content: string, prompt: string): string {
  const start = content.trimStart();
  for (const [open, close] of MARKS) {
    const isNamed = prompt.includes(open) || prompt.includes(close);
    const end = start.indexOf(close);
    const after = end < 0 ? "" : start.slice(end + close.length).trimStart();
    if (start.startsWith(open) && (open === "<think>" || !isNamed)) return after;
    if (end >= 0 && !start.slice(0, end).includes(open) && endsThoughts(start, end, close, isNamed)) return after;
  }
  return content;
}

function endsThoughts(content: string, at: number, mark: string, isNamed: boolean): boolean {
  if (parseJson(content) !== undefined) return false;
  const [before = "\n", after = "\n"] = [content[at - 1], content[at + mark.length]];
  const isOnItsOwnLine = before === "\n" && /[\r\n]/.test(after);
  const isQuoted = /[`"'“「]/.test(before) && /[`"'”」]/.test(after);
  return isOnItsOwnLine || !(isNamed || isQuoted || (before === " " && after === " "));
}
