import picocolors from "picocolors";
import { printable, printableLine } from "./printable";

/** Whether stderr, which gets everything but results, can be redrawn. */
export const isInteractive: boolean = process.stderr.isTTY === true && process.env.TERM !== "dumb";

type Colors = ReturnType<typeof picocolors.createColors>;
const colorsFor = (stream: NodeJS.WriteStream): Colors =>
  picocolors.createColors(stream.isTTY === true && stream.hasColors());

export const colors: Colors = colorsFor(process.stderr);
export const stdoutColors: Colors = colorsFor(process.stdout);

/** Writes a line that the caller has made printable. */
export function tell(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** Its line ends stay as they are, as it may be on its way to a file. */
export function printResult(text: string): void {
  process.stdout.write(`${text.split("\r\n").map(printable).join("\r\n")}\n`);
}

export function printJson(value: unknown): void {
  printResult(JSON.stringify(value, null, 2));
}

/** Ends a command that changes something: the answer for a script, or a sentence for a person. */
export function confirm({ json }: { json?: boolean }, answer: unknown, sentence: string): void {
  if (json) printJson(answer);
  else tell(printableLine(sentence));
}

/** The same for something new. A pipe also gets its id, as in `id=$(fredica …)`. */
export function confirmMade(options: { json?: boolean }, made: { id: string }, sentence: string): void {
  confirm(options, made, sentence);
  if (!options.json && !process.stdout.isTTY) printResult(made.id);
}
