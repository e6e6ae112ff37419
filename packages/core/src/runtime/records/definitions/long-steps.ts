import type { Json } from "../../../model/json";
import { type Clock, nextTurn } from "../../ports/clock";

/** In characters. To parse, write out or store this much JSON takes some milliseconds. */
const LONG_TEXT = 250_000;

/** Stands between two steps that cannot pause, and lets the event loop turn if they handle much text. */
export async function pauseIfLong(characters: number, clock: Clock): Promise<void> {
  if (characters <= LONG_TEXT) return;
  // From a timer or from I/O, the first turn comes before any other timer or I/O has had its chance.
  await nextTurn(clock);
  await nextTurn(clock);
}

/** Parses JSON, in a turn of its own if the text is long. */
export async function parseApart<Value = Json>(text: string, clock: Clock): Promise<Value> {
  if (text.length <= LONG_TEXT) return JSON.parse(text);
  await pauseIfLong(text.length, clock);
  const value = JSON.parse(text);
  await pauseIfLong(text.length, clock);
  return value;
}
