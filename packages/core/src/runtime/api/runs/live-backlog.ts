import type { LiveEvent } from "../../../model/events";
import type { Json } from "../../../model/json";

const MOST_EVENTS = 1000;
const MOST_CHARACTERS = 16 * 1024 * 1024;

/** A run's readers share each event's items, so these are measured once. */
const sizes = new WeakMap<Json[], number>();

function sizeOf(event: LiveEvent): number {
  if (event.type !== "node.emitted") return 0;
  const size = sizes.get(event.items) ?? JSON.stringify(event.items).length;
  sizes.set(event.items, size);
  return size;
}

/** The live events that one reader has yet to take. If it falls far behind, it loses the oldest. */
export class LiveBacklog {
  private readonly events: LiveEvent[] = [];
  private characters = 0;

  add(event: LiveEvent): void {
    this.events.push(event);
    this.characters += sizeOf(event);
    while (this.events.length > (this.characters > MOST_CHARACTERS ? 1 : MOST_EVENTS)) this.shift();
  }

  /** Whether one is due, for a reader that has had the stored events up to `seq`. */
  hasDue(seq: number): boolean {
    return this.events[0] !== undefined && this.events[0].seq <= seq;
  }

  *takeDue(seq: number): Iterable<LiveEvent> {
    while (this.hasDue(seq)) yield this.shift();
  }

  private shift(): LiveEvent {
    const event = this.events.shift() as LiveEvent;
    this.characters -= sizeOf(event);
    return event;
  }
}
