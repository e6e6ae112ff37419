import { isObject, type Json, type JsonObject } from "./json";

const BOUNDS = { exclusiveMinimum: "minimum", exclusiveMaximum: "maximum" };
/** These hold values, which only look like schemas. */
const DATA = ["const", "default", "enum", "example", "examples"];
/** These hold schemas under names of the user's. */
const NAMED = ["$defs", "definitions", "dependencies", "dependentSchemas", "patternProperties", "properties"];

const mapValues = (object: JsonObject, convert: (value: Json, key: string) => Json): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, convert(value, key)]));

/** Draft-04 and OpenAPI 3.0 write `{ minimum: 0, exclusiveMinimum: true }`, and later drafts `{ exclusiveMinimum: 0 }`. */
export function withNumericBounds<Schema extends Json | undefined>(schema: Schema): Schema {
  return /"exclusiveM..imum":[tf]/.test(`${JSON.stringify(schema)}`) ? (convert(schema as Json) as Schema) : schema;
}

function convert(part: Json): Json {
  if (Array.isArray(part)) return part.map(convert);
  if (!isObject(part)) return part;
  const schema = mapValues(part, (value, keyword) => {
    if (DATA.includes(keyword)) return value;
    if (keyword === "$schema" && typeof value === "string") return value.replace("draft-04", "draft-07");
    return NAMED.includes(keyword) && isObject(value) ? mapValues(value, convert) : convert(value);
  });
  for (const [exclusive, inclusive] of Object.entries(BOUNDS)) {
    const bound = schema[inclusive];
    if (schema[exclusive] === false) delete schema[exclusive];
    if (schema[exclusive] !== true || bound === undefined) continue;
    schema[exclusive] = bound;
    delete schema[inclusive];
  }
  return schema;
}
