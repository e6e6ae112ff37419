const LONGEST_WAIT_MS = 24 * 3_600_000;

/** The wait that a response's headers ask for, as `TaskError`'s `retryAfterMs`. It is at most a day. */
export function retryAfterMs(headers: { get(name: string): string | null }): number | undefined {
  const after = headers.get("retry-after") || "none";
  const readings = [
    Number(headers.get("retry-after-ms") || "none"),
    Number(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.min(Math.max(Math.ceil(wait), 0), LONGEST_WAIT_MS);
}
