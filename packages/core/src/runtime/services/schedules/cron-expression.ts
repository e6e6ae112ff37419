import type { Cron, CronOptions } from "croner";
import { FredicaError, messageOf } from "../../../model/errors";
import { quote } from "../../../model/suggest";

const OPTIONS: CronOptions = {
  mode: "5-or-6-parts",
  // By this rule `30 2,14 * * *` is two fixed times, and so runs twice on every day.
  fixedTimeRule: "no-wildcard",
  // Takes `0/15` for `0-59/15`.
  sloppyRanges: true,
};

let croner: Promise<typeof import("croner")> | undefined;

export interface CronExpression {
  readonly inZone: Cron;
  /** For fixed times of day: the same expression on a wall clock that never changes. */
  readonly onWall: Cron | undefined;
}

export async function readCron(cron: string, timezone: string): Promise<CronExpression> {
  croner ??= import("croner");
  const { Cron, CronPattern } = await croner;
  try {
    const pattern = tidied(cron);
    refuseMisreadings(pattern);
    const { isFixedTime } = new CronPattern(pattern, undefined, OPTIONS);
    return {
      inZone: new Cron(pattern, { ...OPTIONS, timezone }),
      onWall: isFixedTime ? new Cron(pattern, { ...OPTIONS, utcOffset: 0 }) : undefined,
    };
  } catch (error) {
    const cause = messageOf(error).replace(/^CronPattern: |\.$/g, "");
    const message = `cron ${quote(cron)} cannot be read: ${cause}. Its fields are minute, hour, day, month and weekday, as in "30 9 * * MON-FRI".`;
    throw new FredicaError("invalid_schedule", message, { cron });
  }
}

/** Takes full-width characters, a word processor's dashes, `9, 17` and `Monday`. */
function tidied(cron: string): string {
  return cron
    .normalize("NFKC")
    .replace(/\p{Pd}/gu, "-")
    .replace(/\s*,\s*/g, ",")
    .replace(/\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b/gi, (day) => day.slice(0, 3))
    .trim();
}

/** What the library would accept, with another meaning than its author had. */
function refuseMisreadings(pattern: string): void {
  if (pattern.includes(":")) throw new Error("it holds a time of day");
  const fields = pattern.split(/\s+/);
  if (fields.length !== 6) return;
  const [, , hour, day, month, weekday] = fields;
  // AWS's `0 12 * * ? *` is noon, and would fire every hour.
  if (hour === "?" || month === "?") throw new Error("it ends with a year, as AWS writes it. Drop that field");
  if (day === "?" && /(?:^|,)\d/.test(weekday as string)) {
    throw new Error("Sunday is 1 in Quartz and 0 in cron, so a weekday's number is ambiguous after ?. Use its name");
  }
}
