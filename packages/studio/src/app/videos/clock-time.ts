/** 75 is "1:15", and 3675 is "1:01:15". */
export function clockTime(seconds: number): string {
  const twoDigits = (part: number): string => String(Math.floor(part) % 60).padStart(2, "0");
  const lead = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}`;
  return `${lead}:${twoDigits(seconds)}`;
}
