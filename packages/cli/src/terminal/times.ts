const formats = new Map<string, Intl.DateTimeFormat>();

/** Unix seconds as "2027-01-31 07:00:00", in the machine's zone unless another is given. */
export function formatTime(at: number, timeZone?: string): string {
  if (timeZone === undefined) {
    // Intl takes over 10 ms to start.
    const shifted = at * 1000 - new Date(at * 1000).getTimezoneOffset() * 60_000;
    return new Date(shifted).toISOString().slice(0, -5).replace("T", " ");
  }
  // Swedish is the locale whose dates are ISO 8601's.
  const format =
    formats.get(timeZone) ?? new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "medium" });
  formats.set(timeZone, format);
  return format.format(at * 1000);
}
