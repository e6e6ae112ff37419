import type { Cron } from "croner";
import { LRUCache } from "lru-cache";
import { FredicaError, messageOf } from "../../../model/errors";
import { quote } from "../../../model/suggest";
import { type CronExpression, readCron } from "./cron-expression";

export const DAY_MS = 86_400_000;

/**
 * Node takes "BST" for Bangladesh and "EST" for Panama, and only some releases take "+08:00". The short names that are
 * let through are in the IANA database, and mean what people expect.
 */
const AMBIGUOUS_ZONE = /^(?!UTC|UCT|GMT|CET|EET|MET|WET|PRC|ROC|ROK)[a-z]{3}$|^[^a-z]/i;

// A format takes 50 times as long to make as to use.
const wallFormats = new LRUCache<string, Intl.DateTimeFormat>({ max: 500 });

/**
 * The slots of a cron expression in a time zone. Times are Unix milliseconds, and it never reads a clock. A wall time
 * is what the zone's clocks show, counted as if that were UTC.
 */
export class Calendar {
  static async of({ cron, timezone }: { cron: string; timezone: string }): Promise<Calendar> {
    const format = wallFormatIn(timezone);
    return new Calendar(await readCron(cron, timezone), format);
  }

  private constructor(
    private readonly cron: CronExpression,
    private readonly format: Intl.DateTimeFormat,
  ) {}

  /** The first slot after a time. */
  next(after: number): number | null {
    const slot = nextOf(this.cron.inZone, after);
    const { onWall } = this.cron;
    const named = onWall ? nextOf(onWall, this.wallTime(after)) : null;
    if (named === null || (slot !== null && this.wallTime(slot) === named)) return slot;
    // The library moves a time that the clocks skip to the end of the gap, but drops it if that is on the next day.
    const midnight = (Math.floor(named / DAY_MS) + 1) * DAY_MS;
    const gapEnd = midnight - (this.wallTime(midnight + DAY_MS) - (midnight + DAY_MS));
    return this.wallTime(gapEnd) === midnight && this.wallTime(gapEnd - 1) < named ? gapEnd : slot;
  }

  *slotsAfter(after: number): Iterable<number> {
    for (let slot = this.next(after); slot !== null; slot = this.next(slot)) yield slot;
  }

  /** The last slots up to a time, and at it, oldest first. */
  latest(upTo: number, count: number): number[] {
    const oldest = this.cron.inZone.previousRuns(count, new Date(Math.floor(upTo) + 1)).at(-1);
    const slots: number[] = [];
    // Going forward again finds those that the library drops.
    for (const slot of oldest ? this.slotsAfter(oldest.getTime() - 1) : []) {
      if (slot > upTo) break;
      slots.push(slot);
    }
    return slots.slice(-count);
  }

  /** A slot's local date, moved by whole days. One that a gap has pushed to midnight belongs to the day before. */
  dateOf(slot: number, offsetDays: number): string {
    const { onWall } = this.cron;
    const wall = this.wallTime(slot);
    const wasPushed = onWall !== undefined && wall % DAY_MS === 0 && nextOf(onWall, wall - 1) !== wall;
    return isoDate(wall + (offsetDays - Number(wasPushed)) * DAY_MS);
  }

  /** In whole seconds. */
  private wallTime(time: number): number {
    const parts = this.format.formatToParts(time);
    const part = (name: string): number => Number(parts.find(({ type }) => type === name)?.value);
    return Date.UTC(part("year"), part("month") - 1, part("day"), part("hour"), part("minute"), part("second"));
  }
}

export function isoDate(utcMs: number): string {
  return new Date(utcMs).toISOString().slice(0, 10);
}

function nextOf(cron: Cron, after: number): number | null {
  return cron.nextRun(new Date(after))?.getTime() ?? null;
}

function wallFormatIn(timezone: string): Intl.DateTimeFormat {
  const format = wallFormats.get(timezone) ?? newWallFormat(timezone);
  wallFormats.set(timezone, format);
  return format;
}

function newWallFormat(timezone: string): Intl.DateTimeFormat {
  try {
    if (!AMBIGUOUS_ZONE.test(timezone)) {
      return new Intl.DateTimeFormat("en-US", {
        timeZone: timezone,
        hourCycle: "h23",
        ...Object.fromEntries(["year", "month", "day", "hour", "minute", "second"].map((part) => [part, "numeric"])),
      });
    }
  } catch (error) {
    // A failure of ICU itself is a RangeError too.
    if (!/time ?zone/i.test(messageOf(error))) throw error;
  }
  const message = `timezone ${quote(timezone)} is not a time zone's name. Give one such as "Asia/Shanghai", "America/New_York" or "UTC".`;
  throw new FredicaError("invalid_schedule", message, { timezone });
}
