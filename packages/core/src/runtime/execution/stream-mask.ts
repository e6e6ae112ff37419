import type { Json } from "../../model/json";
import type { CancelTimer, Clock } from "../ports/clock";
import { MASK, type SecretMask } from "./secret-mask";

/** A piece waits for this much text after it, which shows whether it ends in the start of a secret. */
const LOOK_AHEAD = 24;
/** Or for this long. Only the first few characters of a secret can get out so, as the rest is matched with what went before. */
const LONGEST_WAIT_MS = 1000;
/** Room for a recognisable part in which every character is escaped. */
const LOOK_BEHIND = 96;
const MOST_HELD = 1000;

/** The strings at one place in the emitted values, such as each `text`, as a reader would join them. */
interface Stream {
  sent: string;
  held: string;
  /** Whether the last character that was sent was hidden. */
  endsHidden: boolean;
  /** Of all that was ever emitted. */
  length: number;
}

interface HeldValue {
  readonly value: Json;
  readonly dueMs: number;
  /** The length that each of its streams must reach for it to go early. */
  readonly needs: Map<Stream, number>;
}

/** Hides secrets that are spread over several emitted values, as a model's tokens are. The values keep their shape and order. */
export class StreamMask {
  private readonly streams = new Map<string, Stream>();
  private readonly held: HeldValue[] = [];
  private mostStreams = MOST_HELD;
  private cancelTimer: CancelTimer | undefined = undefined;

  constructor(
    private readonly mask: SecretMask,
    private readonly clock: Clock,
    private readonly send: (value: Json) => void,
  ) {}

  add(value: Json): void {
    const needs = new Map<Stream, number>();
    this.mask.value(value, "parts", (text, place) => {
      const stream = this.streams.get(place) ?? { sent: "", held: "", endsHidden: false, length: 0 };
      this.streams.set(place, stream);
      stream.held += text;
      stream.length += text.length;
      needs.set(stream, stream.length + LOOK_AHEAD);
      return text;
    });
    this.held.push({ value, needs, dueMs: this.clock.now() + LONGEST_WAIT_MS });
    this.release(-Infinity);
  }

  close(): void {
    this.release(Infinity);
  }

  /** Sends the values that are ready, and those that are due by `nowMs`. */
  private release(nowMs: number): void {
    const { held, clock } = this;
    const oldest = held[0];
    const isReady = ({ needs, dueMs }: HeldValue): boolean =>
      dueMs <= nowMs || held.length > MOST_HELD || [...needs].every(([{ length }, needed]) => length >= needed);
    while (held[0] && isReady(held[0])) {
      const { value } = held.shift() as HeldValue;
      this.send(this.mask.value(value, "parts", (text, place) => this.take(place, text.length)));
    }
    // Values whose keys all differ would otherwise pile up.
    if (this.streams.size > this.mostStreams) this.forgetIdleStreams();
    const next = held[0];
    if (next === oldest && this.cancelTimer) return;
    this.cancelTimer?.();
    this.cancelTimer =
      next && clock.after(Math.min(next.dueMs - clock.now(), LONGEST_WAIT_MS), () => this.release(next.dueMs));
  }

  private forgetIdleStreams(): void {
    const busy = new Set(this.held.flatMap(({ needs }) => [...needs.keys()]));
    for (const [place, stream] of this.streams) if (!busy.has(stream)) this.streams.delete(place);
    this.mostStreams = 2 * this.streams.size + MOST_HELD;
  }

  /** The next piece of a stream, masked. */
  private take(place: string, length: number): string {
    const stream = this.streams.get(place) as Stream;
    const from = stream.sent.length;
    const to = from + length;
    const text = stream.sent + stream.held.slice(0, length + LOOK_BEHIND);
    let piece = "";
    let copied = from;
    for (const [start, end] of this.mask.find(text, "parts")) {
      if (end <= copied || Math.max(start, copied) >= to) continue;
      // One mark stands for a secret, in the first piece that hides any of it.
      if (start >= copied) piece += text.slice(copied, start) + MASK;
      else if (copied === from && !stream.endsHidden) piece += MASK;
      copied = Math.min(end, to);
    }
    if (length > 0) stream.endsHidden = copied === to;
    stream.sent = text.slice(Math.max(to - LOOK_BEHIND, 0), to);
    stream.held = stream.held.slice(length);
    return piece + text.slice(copied, to);
  }
}
