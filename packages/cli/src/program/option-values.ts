import { type Command, InvalidArgumentError } from "commander";

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(least: number, most = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    if (/^[+-]?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === 2 ** 31 - 1 ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

/** Gives milliseconds. A bare number is refused, as a guess at its unit could delete too much. */
export function duration(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([smhdw])$/.exec(text) ?? [];
  if (!unit) throw new InvalidArgumentError("It must be a number and one of s, m, h, d and w, such as 30d.");
  return Math.round(Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS]);
}

export function date(text: string): string {
  if (new Date(text).toJSON()?.slice(0, 10) === text) return text;
  throw new InvalidArgumentError("It must be a date such as 2027-01-31.");
}

/** An empty one clears what was there. */
const MAY_BE_EMPTY = ["--capabilities", "--name"];

/** An empty value is most likely a shell variable that was not set, and must not mean the default. */
export function refuseEmptyOptions(program: Command, command: Command): void {
  const values = command.optsWithGlobals();
  for (const option of [...program.options, ...command.options]) {
    const isEmpty = [values[option.attributeName()]].flat().some((value) => `${value}`.trim() === "");
    if (isEmpty && !MAY_BE_EMPTY.includes(`${option.long}`)) {
      command.error(`error: ${option.long} is empty. Give a value, or leave the option out.`);
    }
  }
}

export function withInputOptions(command: Command): Command {
  return command
    .option("-i, --input <name=value>", "an input, typed by the workflow's input_schema (repeatable)", repeated)
    .option("--input-file <file>", "inputs as a JSON or YAML object; --input overrides it");
}

export function withAccessOptions(command: Command, leastConcurrency: number): Command {
  return command
    .option("--allow-path <path>", "another file or folder that tasks may use (repeatable)", repeated)
    .option("--allow-host <host>", "another host that they may download from (repeatable)", repeated)
    .option("--concurrency <count>", "tasks at once (default: 16)", wholeNumber(leastConcurrency));
}
