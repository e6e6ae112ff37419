import type { Cron } from "croner";
import { LRUCache } from "lru-cache";
import { FredicaError, messageOf } from "../../model/errors";
import { quote } from "../../model/suggest";

export const DAY_MS = 86_400_000;

// A format takes 50 times as long to make as to use.
const dateFormats = new LRUCache<string, Intl.DateTimeFormat>({ max: 500 });
let croner: Promise<typeof import("croner")> | undefined;

/** The slots of a cron expression in a time zone. Times are Unix milliseconds, and it never reads a clock. */
export class Calendar {
  static async of({ cron, timezone }: { cron: string; timezone: string }): Promise<Calendar> {
    const dates = dateFormatIn(timezone);
    croner ??= import("croner");
    const { Cron } = await croner;
    try {
      // The library would take it for a date.
      if (cron.includes(":")) throw new Error("it holds a time of day");
      // By this rule `30 2,14 * * *` is two fixed times, and so runs twice on every day.
      return new Calendar(new Cron(cron, { timezone, mode: "5-or-6-parts", fixedTimeRule: "no-wildcard" }), dates);
    } catch (error) {
      const cause = messageOf(error).replace(/^CronPattern: |\.$/g, "");
      const message = `cron ${quote(cron)} cannot be read: ${cause}. Its fields are minute, hour, day, month and weekday, as in "30 9 * * MON-FRI".`;
      throw new FredicaError("invalid_schedule", message, { cron });
    }
  }

  private constructor(
    private readonly cron: Cron,
    private readonly dates: Intl.DateTimeFormat,
  ) {}

  /** The first slot after a time. */
  next(after: number): number | null {
    return this.cron.nextRun(new Date(after))?.getTime() ?? null;
  }

  *slotsAfter(after: number): Iterable<number> {
    for (let slot = this.next(after); slot !== null; slot = this.next(slot)) yield slot;
  }

  /** The last slots up to a time, and at it, oldest first. */
  latest(upTo: number, count: number): number[] {
    const slots = this.cron.previousRuns(count, new Date(Math.floor(upTo) + 1));
    return slots.map((slot) => slot.getTime()).reverse();
  }

  /** The local date at a time, moved by whole days. */
  dateAt(time: number, offsetDays: number): string {
    const parts = Object.fromEntries(this.dates.formatToParts(time).map(({ type, value }) => [type, value]));
    return isoDate(Date.UTC(Number(parts.year), Number(parts.month) - 1, Number(parts.day) + offsetDays));
  }
}

export function isoDate(utcMs: number): string {
  return new Date(utcMs).toISOString().slice(0, 10);
}

function dateFormatIn(timezone: string): Intl.DateTimeFormat {
  try {
    // Node takes "BST" for Bangladesh and "CST" for Chicago, and only some releases take "+08:00".
    if (/^(?!UTC$|GMT$)[a-z]{3}$|^[^a-z]/i.test(timezone)) throw new RangeError("ambiguous");
    const format = dateFormats.get(timezone) ?? new Intl.DateTimeFormat("en-US", { timeZone: timezone });
    dateFormats.set(timezone, format);
    return format;
  } catch {
    const message = `timezone ${quote(timezone)} is not a time zone's name. Give one such as "Asia/Shanghai", "America/New_York" or "UTC".`;
    throw new FredicaError("invalid_schedule", message, { timezone });
  }
}
