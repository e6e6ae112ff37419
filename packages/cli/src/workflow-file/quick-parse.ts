// Each gives the value of an ordinary file several times as fast as the parsers that keep positions. Whatever else it
// meets, right or wrong, it leaves to them by giving undefined.
import { CORE_SCHEMA, constructFromEvents, EVENT_ID, type Event, mapTag, parseEvents, SCALAR_STYLE } from "js-yaml";

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

export function quickJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    const bare = text.replace(JSON_STRING, "");
    // JSON.parse would silently round a long number, and keep one of two values for a name.
    if (/(?<![.\d])\d{16}/.test(bare)) return undefined;
    return colonsIn(bare) === colonsIn(JSON.stringify(value).replace(JSON_STRING, "")) ? value : undefined;
  } catch {
    return undefined;
  }
}

const colonsIn = (text: string): number => text.length - text.replaceAll(":", "").length;

/** js-yaml would turn the name 007 into "7". */
const WITH_TEXT_NAMES = CORE_SCHEMA.withTags({
  ...mapTag,
  addPair: (map, name, value) => (typeof name === "string" && name !== "<<" ? mapTag.addPair(map, name, value) : "no"),
});

export function quickYaml(source: string): unknown {
  if (/^\t/m.test(source)) return undefined;
  try {
    const events = parseEvents(source, {});
    if (!events.every((event) => isOrdinary(event, source))) return undefined;
    const documents = constructFromEvents(events, { source, schema: WITH_TEXT_NAMES });
    return documents.length === 1 ? documents[0] : undefined;
  } catch {
    return undefined;
  }
}

/** Anything but a directive, an alias, an anchor, a tag, or a number that may not fit. */
function isOrdinary(event: Event, source: string): boolean {
  if (event.type === EVENT_ID.POP) return true;
  if (event.type === EVENT_ID.DOCUMENT) return event.directives.length === 0;
  if (event.type === EVENT_ID.ALIAS || event.anchorStart >= 0 || event.tagStart >= 0) return false;
  if (event.type !== EVENT_ID.SCALAR || event.style !== SCALAR_STYLE.PLAIN) return true;
  return !/^[+-]?(\d{16,}|[\d.]+e[+-]?\d+)$/i.test(source.slice(event.valueStart, event.valueEnd));
}
