import { DEFAULT_LIMITS } from "@fredica/core/internal";
import {
  type AliasEvent,
  EVENT_ID,
  type Event,
  getScalarValue,
  type MappingEvent,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from "js-yaml";
import type { Place } from "./outline";
import type { SourceText } from "./source-text";
import { LEADING_BANG } from "./yaml-errors";

type NodeEvent = AliasEvent | MappingEvent | ScalarEvent | SequenceEvent;

const MOST_BYTES = DEFAULT_LIMITS.definitionBytes;

/**
 * Goes through a file's events once, before its value is made. It notes where each part is, refuses valid YAML that would
 * lose data or fill the memory, and marks the names as text.
 */
export class YamlOutliner {
  private readonly anchors = new Map<string, { place: Place; size: number }>();
  /** The first event only starts the document. */
  private next = 1;
  /** No more than the characters of the value so far, as JSON. */
  private size = 0;
  /** Of the last node that has one. A value that is left out, as in `name:`, has none. */
  private offset = 0;

  constructor(
    private readonly events: readonly Event[],
    private readonly source: SourceText,
  ) {}

  readDocument(): Place {
    const [start] = this.events;
    const { text } = this.source;
    if (start?.type !== EVENT_ID.DOCUMENT) return { offset: 0 };
    if (start.directives.some((each) => each.kind === "yaml" && each.version !== "1.2")) {
      const message = "Remove this line. Files are read as YAML 1.2, in which yes and no are text, and 010 is ten.";
      throw this.source.syntaxError(text.search(/^%YAML/m), message);
    }
    const root = this.readNode();
    if (this.events.length === this.next + 1) return root;
    const marker = this.offset + Math.max(0, text.slice(this.offset).search(/(?<=\n)(---|\.\.\.)(\s|$)/));
    throw this.source.syntaxError(marker, "A second document starts here. A file holds one workflow.");
  }

  private readNode(): Place {
    const event = this.events[this.next++] as NodeEvent;
    this.offset = Math.max(this.offset, startOf(event));
    const anchor = event.anchorStart < 0 ? undefined : this.source.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return this.follow(anchor as string);
    // `! ctx.done` is valid YAML for "ctx.done", the opposite of what its author meant.
    if (event.tagEnd - event.tagStart === "!".length) throw this.source.syntaxError(event.tagStart, LEADING_BANG);
    if (anchor === undefined) return this.readContent(event);

    // An alias inside this node would mean the node itself, and never an earlier one of that name.
    this.anchors.delete(anchor);
    const sizeBefore = this.size;
    const place = this.readContent(event);
    if (!this.anchors.has(anchor)) this.anchors.set(anchor, { place, size: this.size - sizeBefore });
    return place;
  }

  private follow(name: string): Place {
    const { offset, source } = this;
    const anchor = this.anchors.get(name);
    if (!anchor) throw source.syntaxError(offset, `No anchor &${name} ends before this. If this is text, quote it.`);
    this.size += anchor.size;
    if (this.size <= MOST_BYTES) return { offset, parts: anchor.place.parts };
    throw source.syntaxError(offset, `With its aliases, the file is over ${MOST_BYTES / 2 ** 20} MiB.`);
  }

  private readContent(event: Exclude<NodeEvent, AliasEvent>): Place {
    const { offset } = this;
    this.size++;
    if (event.type === EVENT_ID.SCALAR) {
      this.checkScalar(event);
      return { offset, parts: undefined };
    }
    const parts = new Map<string, Place>();
    while (this.events[this.next]?.type !== EVENT_ID.POP) {
      if (event.type === EVENT_ID.SEQUENCE) parts.set(`${parts.size}`, this.readNode());
      else this.readField(parts);
    }
    this.next++;
    return { offset, parts };
  }

  private checkScalar({ valueStart, valueEnd, style, tagStart, tagEnd }: ScalarEvent): void {
    const { text } = this.source;
    this.size += valueEnd - valueStart;
    const isText = tagStart < 0 ? style !== SCALAR_STYLE.PLAIN : text.slice(tagStart, tagEnd) === "!!str";
    if (!isText) this.source.requireExactNumber(text.slice(valueStart, valueEnd), this.offset);
  }

  private readField(fields: Map<string, Place>): void {
    const event = this.events[this.next] as NodeEvent;
    if (event.type !== EVENT_ID.SCALAR || event.valueStart < 0) {
      const message = "A name is missing, or is not text. If this is part of a value, put the value in quotes.";
      throw this.source.syntaxError(Math.max(this.offset, startOf(event)), message);
    }
    const name = getScalarValue(this.source.text, event);
    // Left plain, the name 007 would become "7". A `fast` scalar is taken as it is written, whatever its style.
    if (event.style === SCALAR_STYLE.PLAIN && event.fast && name !== "<<") event.style = SCALAR_STYLE.LITERAL_BLOCK;
    const { offset } = this.readNode();
    if (fields.has(name)) throw this.source.repeatedName(name, offset);
    fields.set(name, { offset, parts: this.readNode().parts });
  }
}

/** Negative for a value that is left out. */
function startOf(event: NodeEvent): number {
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart - "*".length;
  if (event.type !== EVENT_ID.SCALAR) return event.start;
  const isQuoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
  return event.valueStart - (isQuoted ? 1 : 0);
}
