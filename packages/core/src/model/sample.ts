import { getOwn, isObject, type Json, type JsonObject, setOwn } from "./json";
import { withNumericBounds } from "./numeric-bounds";
import { targetOf } from "./schema-parts";

const TEXT_BY_FORMAT: JsonObject = {
  date: "2000-01-01",
  "date-time": "2000-01-01T00:00:00Z",
  time: "00:00:00Z",
  duration: "PT1S",
  email: "sample@example.com",
  hostname: "example.com",
  ipv4: "192.0.2.1",
  ipv6: "2001:db8::1",
  uri: "https://example.com/",
  uuid: "00000000-0000-4000-8000-000000000000",
};

// Anyone can write a schema, so its lengths and references are followed only so far. Sampling libraries set no bound.
const MOST_VALUES = 10_000;
const DEEPEST = 32;
const LONGEST = 100;

/** A plain value in the shape of a JSON Schema, with every field present and one element in each array. */
export function sampleOf(given: Json | undefined): Json {
  const root = withNumericBounds(given);
  let valuesLeft = MOST_VALUES;
  const sample = (schema: Json | undefined, references: readonly string[], depth: number): Json | undefined => {
    if (--valuesLeft < 0 || depth > DEEPEST) return undefined;
    if (!isObject(schema)) return null;
    const stated = [schema.const, firstOf(schema.examples), schema.default, firstOf(schema.enum)];
    const chosen = stated.find((value) => value !== undefined);
    if (chosen !== undefined) return chosen;

    const inner = (part: Json | undefined): Json | undefined => sample(part, references, depth + 1);
    const { $ref, allOf } = schema;
    if (typeof $ref === "string") {
      return references.includes($ref) ? undefined : sample(targetOf($ref, root), [...references, $ref], depth + 1);
    }
    const options = schema.anyOf ?? schema.oneOf;
    if (Array.isArray(options) && !schema.properties) {
      return inner(options.find((option) => getOwn(option, "type") !== "null")) ?? null;
    }
    if (Array.isArray(allOf) && !schema.properties) {
      const parts = allOf.map(inner);
      return parts.every(isObject) ? Object.fromEntries(parts.flatMap(Object.entries)) : parts[0];
    }
    return sampleOfType(schema, inner);
  };
  return sample(root ?? { type: "object" }, [], 0) ?? null;
}

function firstOf(list: Json | undefined): Json | undefined {
  return Array.isArray(list) ? list[0] : undefined;
}

function sampleOfType(schema: JsonObject, inner: (part: Json | undefined) => Json | undefined): Json {
  const bound = (name: string, absent: number): number => (typeof schema[name] === "number" ? schema[name] : absent);
  const length = (of: string, usual: number): number =>
    Math.min(Math.max(bound(`min${of}`, 0), usual), bound(`max${of}`, LONGEST), LONGEST);

  switch ([schema.type].flat().find((name) => name !== "null") ?? (schema.properties ? "object" : "null")) {
    case "boolean":
      return true;
    case "string":
      return (
        getOwn(TEXT_BY_FORMAT, String(schema.format)) ?? "sample".padEnd(LONGEST, "e").slice(0, length("Length", 6))
      );
    case "integer":
    case "number": {
      const least = Math.max(bound("minimum", 1), bound("exclusiveMinimum", 0) + 1, 1);
      const below = bound("exclusiveMaximum", Number.POSITIVE_INFINITY);
      const inside =
        schema.type === "integer" ? below - 1 : (bound("minimum", bound("exclusiveMinimum", below - 2)) + below) / 2;
      return Math.min(least < below ? least : inside, bound("maximum", least));
    }
    case "array": {
      const parts = Array.isArray(schema.prefixItems)
        ? schema.prefixItems
        : Array.from({ length: length("Items", 1) }, () => schema.items);
      return parts.map(inner).filter((item) => item !== undefined);
    }
    case "object": {
      const fields: JsonObject = {};
      for (const [name, part] of Object.entries(isObject(schema.properties) ? schema.properties : {})) {
        const value = inner(part);
        if (value !== undefined) setOwn(fields, name, value);
      }
      return fields;
    }
    default:
      return null;
  }
}
