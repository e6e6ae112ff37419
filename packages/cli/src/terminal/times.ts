const formats = new Map<string | undefined, Intl.DateTimeFormat>();

/** Unix seconds as "2027-01-31 07:00:00", in the machine's zone unless another is given. */
export function formatTime(at: number, timeZone?: string): string {
  // Swedish is the locale whose dates are ISO 8601's.
  const format =
    formats.get(timeZone) ?? new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "medium" });
  formats.set(timeZone, format);
  return format.format(at * 1000);
}
