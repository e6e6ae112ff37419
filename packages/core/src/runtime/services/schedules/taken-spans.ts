import type { Calendar } from "./calendar";
import type { ScheduleRecord, Span } from "./schedule-record";

// A clock may be wrong, and be put right. A schedule then takes the slots that it had passed over, and never one twice.

const MOST_SPANS = 12;

/** A record that lacks them may have taken any slot that it has seen. */
export function spansOf({ taken, seen_ms }: ScheduleRecord): readonly Span[] {
  return taken ?? [[0, seen_ms]];
}

export function spanAround(spans: readonly Span[], time: number): Span | undefined {
  return spans.find(([from, until]) => from <= time && time <= until);
}

/** Adds a span that ends now. To keep them few, the two that are closest together in the past become one. */
export function withSpan(spans: readonly Span[], added: Span): Span[] {
  const all = [...spans, added].sort(([a], [b]) => a - b);
  const gaps = all.slice(1).map(([from], before) => (from > added[1] ? Infinity : from - (all[before] as Span)[1]));
  const least = Math.min(...gaps);
  if (least === Infinity || (least > 0 && all.length <= MOST_SPANS)) return all;
  const position = gaps.indexOf(least);
  const [first, second] = all.slice(position) as [Span, Span];
  return all.toSpliced(position, 2, [first[0], Math.max(first[1], second[1])]);
}

/** The first slot after a time that has not been taken. */
export function nextFreeSlot(calendar: Calendar, spans: readonly Span[], after: number): number | null {
  for (let slot = calendar.next(after); slot !== null; ) {
    const span = spanAround(spans, slot);
    if (!span) return slot;
    slot = calendar.next(span[1]);
  }
  return null;
}
