// The one rule for numbers that arrive as text: each is kept as it is written, or refused with the fix.

import type { Json } from "./json";

export class InexactNumberError extends RangeError {
  override readonly name = "InexactNumberError";
}

/** Any number of this many digits comes back from a double as it went in. */
const SAFE_DIGITS = 15;
/** The most that `toPrecision` gives, and that a message repeats. */
const MOST_DIGITS = 100;

const significantDigits = (decimal: string): string =>
  /[1-9](?:\d*[1-9])?/.exec(decimal.replace(/e.*|\./gi, ""))?.[0] ?? "";

/** Why a number, as JSON, YAML or JavaScript writes it, would become another one. Undefined if it is kept. */
export function numberProblem(written: string): string | undefined {
  const value = Number(written);
  if (Number.isFinite(value)) {
    if (`${value}` === written) return undefined;
    const digits = significantDigits(/^0[box]/i.test(written) ? `${BigInt(written)}` : written);
    if (digits === significantDigits(`${value}`)) return undefined;
    // C writes 0.1 as 0.10000000000000001. A whole number gets no such leeway, as it is likely an id.
    const mayBeLonger = !Number.isInteger(value) && digits.length <= MOST_DIGITS;
    if (mayBeLonger && digits === significantDigits(value.toPrecision(digits.length))) return undefined;
  }
  const subject = written.length > MOST_DIGITS ? "A number" : written;
  return `${subject} has more digits than a number can hold. Put it in quotes, or round it to ${SAFE_DIGITS} digits.`;
}

const [QUOTE, BACKSLASH, MINUS, ZERO, NINE] = [34, 92, 45, 48, 57];
const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

/** The problem of the first number in a JSON text that would not be kept. */
export function numberProblemIn(json: string): string | undefined {
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) {
      at = endOfString(json, at);
    } else if (code === MINUS || (code >= ZERO && code <= NINE)) {
      NUMBER.lastIndex = at;
      const written = NUMBER.exec(json)?.[0] ?? "-";
      const problem = (written.length > SAFE_DIGITS || /e/i.test(written)) && numberProblem(written);
      if (problem) return problem;
      at += written.length - 1;
    }
  }
  return undefined;
}

/** Where the JSON string that opens at `start` has its closing quote. A pattern would run out of stack on a long one. */
function endOfString(json: string, start: number): number {
  const end = json.indexOf('"', start + 1);
  if (end < 0) return json.length;
  if (json.charCodeAt(end - 1) !== BACKSLASH) return end;
  let at = start + 1;
  while (at < json.length && json.charCodeAt(at) !== QUOTE) at += json.charCodeAt(at) === BACKSLASH ? 2 : 1;
  return at;
}

/** `JSON.parse`, for text from outside. It also throws an `InexactNumberError`. */
export function parseExactJson(text: string): Json {
  const value: Json = JSON.parse(text);
  const problem = numberProblemIn(text);
  if (problem) throw new InexactNumberError(problem);
  return value;
}
