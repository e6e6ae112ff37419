/** The pattern of a time in any of the subtitle formats. */
export const CLOCK = String.raw`(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[,.]\d{1,9})?|\d{1,4}:\d{1,2}:\d{1,2}:\d{3}`;

export function toSeconds(clock: string): number {
  const [whole = "", fraction = "0"] = clock.replace(/:(\d{3})$/, ".$1").split(/[,.]/);
  return whole.split(":").reduce((total, part) => total * 60 + Number(part), 0) + Number(`0.${fraction}`);
}

export function clock(seconds: number, decimalMark: string): string {
  const ms = Math.round(seconds * 1000);
  const pad = (value: number, digits = 2) => String(Math.floor(value)).padStart(digits, "0");
  return `${pad(ms / 3_600_000)}:${pad((ms / 60_000) % 60)}:${pad((ms / 1000) % 60)}${decimalMark}${pad(ms % 1000, 3)}`;
}

/** ASS counts hundredths of a second. */
export function assClock(seconds: number): string {
  return clock(seconds, ".").slice(0, -1);
}
