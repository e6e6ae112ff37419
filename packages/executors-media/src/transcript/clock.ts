/** The pattern of a time in any of the subtitle formats. */
export const CLOCK = String.raw`(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[,.]\d{1,9})?|\d{1,4}:\d{1,2}:\d{1,2}:\d{3}`;

export function toSeconds(clock: string): number {
  const [whole = "", fraction = "0"] = clock.replace(/:(\d{3})$/, ".$1").split(/[,.]/);
  return whole.split(":").reduce((total, part) => total * 60 + Number(part), 0) + Number(`0.${fraction}`);
}
