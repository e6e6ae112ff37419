import { type Locale, useKit } from "../provider/fredica-provider";

/** Times are Unix seconds, as the engine gives them. */
interface Formats {
  number(value: number): string;
  bytes(count: number): string;
  duration(seconds: number): string;
  dateTime(at: number, timeZone?: string): string;
  time(at: number): string;
  /** "3 minutes ago", "in 2 days". */
  relative(at: number): string;
}

const SPANS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;
const SIZES = ["B", "kB", "MB", "GB", "TB"];

/** The number of a time's local date. */
const dayOf = (ms: number): number => Math.floor((ms - new Date(ms).getTimezoneOffset() * 60_000) / 86_400_000);

export function formatsFor(locale: Locale): Formats {
  const numbers = new Intl.NumberFormat(locale);
  const rounded = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 });
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  const times = new Intl.DateTimeFormat(locale, { timeStyle: "medium", hourCycle: "h23" });
  const units = new Map<string, Intl.NumberFormat>();
  const amount = (value: number, unit: string): string => {
    const options = { style: "unit", unit, unitDisplay: "narrow", maximumFractionDigits: 1 } as const;
    const format = units.get(unit) ?? new Intl.NumberFormat(locale, options);
    units.set(unit, format);
    return format.format(value);
  };
  return {
    number: (value) => numbers.format(value),
    bytes(count) {
      const power = Math.min(Math.floor(Math.log10(Math.max(count, 1)) / 3), SIZES.length - 1);
      return `${rounded.format(count / 1000 ** power)} ${SIZES[power]}`;
    },
    duration(seconds) {
      if (seconds < 1) return amount(Math.max(0, Math.round(seconds * 1000)), "millisecond");
      if (seconds < 60) return amount(seconds, "second");
      const largest = SPANS.findIndex(([, size]) => seconds >= size);
      return SPANS.slice(largest, largest + 2)
        .map(([unit, size], place) => {
          const rest = place === 0 ? seconds : seconds % (SPANS[largest]?.[1] ?? 1);
          return amount(Math.floor(rest / size), unit);
        })
        .join(" ");
    },
    dateTime: (at, timeZone) =>
      new Date(at * 1000).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short", timeZone }),
    time: (at) => times.format(at * 1000),
    relative(at) {
      const ahead = at - Date.now() / 1000;
      const [unit, size] = SPANS.find(([, span]) => Math.abs(ahead) >= span) ?? SPANS[3];
      // "Tomorrow" is a date, and 30 hours from now may be the day after it.
      return relative.format(unit === "day" ? dayOf(at * 1000) - dayOf(Date.now()) : Math.trunc(ahead / size), unit);
    },
  };
}

const byLocale: Partial<Record<Locale, Formats>> = {};

export function useFormats(): Formats {
  const { locale } = useKit();
  byLocale[locale] ??= formatsFor(locale);
  return byLocale[locale];
}
