import { homedir } from "node:os";
import type { Json, JsonObject } from "@fredica/core";
import { getOwn, isObject, numberProblem, numberProblemIn, quote, schemaParts } from "@fredica/core/internal";
import { Refusal } from "../refusal";
import { readObjectFile } from "../workflow-file/data-file";
import { splitPair } from "./pairs";

const TYPE_NAMES: Record<string, string> = {
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  object: 'a JSON object, such as {"a": 1}',
  array: 'a JSON array, such as ["a", "b"]',
  null: "null",
};

/** With any of these, a schema may take names that its `properties` do not list. */
const OPEN_KEYWORDS = ["additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref", "if"];

export interface InputOptions {
  input?: string[];
  inputFile?: string;
}

/** The inputs that the user gave. The workflow may not have been validated yet. */
export async function readInputs({ input = [], inputFile }: InputOptions, workflow: unknown): Promise<JsonObject> {
  const fromFile = inputFile === undefined ? {} : await readObjectFile(inputFile);
  const schema = asObject(asObject(workflow).input_schema);
  refuseUnlisted(Object.keys(fromFile), schema, "The workflow");
  return { ...fromFile, ...readFields(input, schema, "The workflow") };
}

/** Turns `name=value` arguments into the types that a JSON Schema gives them. The engine checks the values afterwards. */
export function readFields(
  pairs: readonly string[],
  jsonSchema: unknown,
  subject: string,
  wholeOption = "--input-file <file>",
): JsonObject {
  const texts = new Map<string, string[]>();
  for (const pair of pairs) {
    const [name, text] = splitPair(pair) ?? refusePair(pair, wholeOption);
    // Most shells leave a ~ after an equals sign as it is.
    texts.set(name, [...(texts.get(name) ?? []), text.replace(/^~(?=\/)/, homedir)]);
  }

  const schema = asObject(jsonSchema);
  refuseUnlisted([...texts.keys()], schema, subject);
  const schemaOf = (name: string): Json | undefined => getOwn(schema.properties, name) ?? schema.additionalProperties;
  return Object.fromEntries([...texts].map(([name, given]) => [name, typed(name, given, schemaOf(name), schema)]));
}

/** A mistyped name would leave its input at the default, without a word. */
function refuseUnlisted(given: readonly string[], schema: JsonObject, subject: string): void {
  const names = Object.keys(asObject(schema.properties));
  if (names.length === 0 || OPEN_KEYWORDS.some((keyword) => schema[keyword])) return;
  const unlisted = given.find((name) => getOwn(schema.properties, name) === undefined);
  if (unlisted === undefined) return;
  throw invalid(`${subject} has no input ${quote(unlisted)}. It takes ${names.map(quote).join(", ")}.`);
}

function refusePair(pair: string, wholeOption: string): never {
  throw invalid(`--input takes one name=value, and got ${quote(pair)}. Repeat it for more, or use ${wholeOption}.`);
}

function typed(
  name: string,
  texts: readonly string[],
  schema: Json | undefined,
  root: JsonObject,
  isItem = false,
): Json {
  const choices = schemaParts(schema, root, ["anyOf", "oneOf", "allOf"]);
  const types = choices.flatMap(typesOf);
  const [text = ""] = texts;
  if (texts.length === 1) {
    if (types.length === 0 || types.includes("string")) return text;
    const value = parseJson(types.includes("boolean") && /^(true|false)$/i.test(text) ? text.toLowerCase() : text);
    if (typeNamesOf(value).some((type) => types.includes(type))) return exact(name, text, value as Json);
  }

  // An item is never made a list of one, which would have no end if the schema holds itself.
  const list = !isItem && choices.find((choice) => typesOf(choice).includes("array"));
  const looksLikeList = texts.length === 1 && /^\s*\[.*\]\s*$/s.test(text);
  if (list && !looksLikeList) return texts.map((item) => typed(name, [item], list.items, root, true));
  if (texts.length > 1) throw invalid(`The input ${quote(name)} is given ${texts.length} times, and is not an array.`);
  const wanted = [...new Set(types)].map((type) => TYPE_NAMES[type] ?? type).join(" or ");
  throw invalid(`The input ${quote(name)} must be ${wanted}, not ${quote(text)}.`);
}

function exact(name: string, text: string, value: Json): Json {
  if (typeof value === "number" && numberProblem(text.trim())) {
    throw invalid(`The input ${quote(name)} has more digits than a number can hold. Declare it as a string.`);
  }
  const problem = typeof value === "object" && numberProblemIn(text);
  if (problem) throw invalid(`In the input ${quote(name)}, ${problem}`);
  return value;
}

function typesOf(schema: JsonObject): string[] {
  if (schema.type) return [schema.type].flat().map(String);
  return (Array.isArray(schema.enum) ? schema.enum : [schema.const]).flatMap(typeNamesOf);
}

function typeNamesOf(value: unknown): string[] {
  if (value === undefined) return [];
  if (Number.isInteger(value)) return ["integer", "number"];
  return [value === null ? "null" : Array.isArray(value) ? "array" : typeof value];
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // JSON has no 007, +1 or .5.
    return /^\s*[+-]?(\d+|\d*\.\d+)\s*$/.test(text) ? Number(text) : undefined;
  }
}

function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

const invalid = (message: string): Refusal => new Refusal("invalid_inputs", message);
