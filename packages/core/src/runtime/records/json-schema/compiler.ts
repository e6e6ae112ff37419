import { Ajv, type FuncKeywordDefinition, type Options, type SchemaValidateFunction, type ValidateFunction } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { messageOf } from "../../../model/errors";
import {
  canonicalJson,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  type JsonSchema,
  setOwn,
} from "../../../model/json";
import { DeadlineError, withDeadline } from "./deadline";
import type { SchemaCheck } from "./problems";
import { countBranchErrors, describeErrors } from "./problems";

type Dialect = typeof Ajv | typeof Ajv2019 | typeof Ajv2020;

const COMPILE_MS = 500;
const CHECK_MS = 50;
const CHECK_MS_PER_SIZE = 0.0005;
const MAX_CHECK_MS = 2000;
/** Without these keywords, a check costs at most the schema's length times the value's size. */
const UNBOUNDED_KEYWORD = /"(pattern|patternProperties|uniqueItems|\$ref|\$dynamicRef|\$recursiveRef)":/;
/** Below this product, a plain schema needs no deadline, and a list of all errors stays small. */
const SMALL_WORK = 5_000_000;
const SMALL_SCHEMA_LENGTH = 4096;

const OPTIONS: Options = {
  strict: false,
  strictNumbers: true,
  logger: false,
  validateFormats: false,
  validateSchema: false,
  ownProperties: true,
  inlineRefs: false,
  // So that 0.07 is a multiple of 0.01.
  multipleOfPrecision: 9,
  code: { optimize: false, regExp: Object.assign(toRegExp, { code: "toRegExp" }) },
};

/** People write escapes such as `\-` and `\_`, which the `u` flag refuses. */
function toRegExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}

const hasUniqueItems: SchemaValidateFunction = (wanted: boolean, items: Json[]) => {
  if (!wanted) return true;
  const positions = new Map<string, number>();
  return items.every((item, position) => {
    const text = typeof item === "object" ? canonicalJson(item) : JSON.stringify(item);
    const first = positions.get(text);
    positions.set(text, position);
    if (first === undefined) return true;
    hasUniqueItems.errors = [
      { keyword: "uniqueItems", params: {}, message: `must not repeat an item (${first} and ${position} are equal)` },
    ];
    return false;
  });
};

/** ajv's own compares every pair. */
const UNIQUE_ITEMS: FuncKeywordDefinition = { keyword: "uniqueItems", type: "array", validate: hasUniqueItems };

/** ajv takes a name such as `constructor` to be present, and so leaves out its default. */
const INHERITED_DEFAULTS = {
  keyword: "fredica:inheritedDefaults",
  type: "object",
  before: "maxProperties",
  errors: false,
  compile: (defaults: [string, Json][], _parent, { compositeRule }) => {
    return (target: JsonObject) => {
      for (const [name, value] of compositeRule ? [] : defaults) {
        if (!Object.hasOwn(target, name)) setOwn(target, name, structuredClone(value));
      }
      return true;
    };
  },
} satisfies FuncKeywordDefinition;

function markInheritedDefaults(_key: string, part: Json): Json {
  if (!isObject(part) || !isObject(part.properties)) return part;
  const defaults = Object.entries(part.properties)
    .map(([name, property]) => [name, getOwn(property, "default")] as const)
    .filter(([name, value]) => name in Object.prototype && value !== undefined);
  // Not enumerable, since `part` may be data under `const` or `default`.
  return Object.defineProperty(part, INHERITED_DEFAULTS.keyword, {
    value: defaults.length > 0 ? defaults : undefined,
    enumerable: false,
  });
}

function newAjv(dialect: Dialect, options: Options = {}): Ajv {
  const ajv = new dialect({ ...OPTIONS, ...options });
  ajv.removeKeyword("id").removeKeyword("uniqueItems").addKeyword(UNIQUE_ITEMS);
  return countBranchErrors(ajv);
}

const metaSchemas = new Map<Dialect, ValidateFunction>();

function metaSchemaOf(dialect: Dialect): ValidateFunction {
  let validate = metaSchemas.get(dialect);
  if (!validate) {
    const ajv = newAjv(dialect);
    validate = ajv.getSchema(ajv.defaultMeta() as string) as ValidateFunction;
    metaSchemas.set(dialect, validate);
  }
  return validate;
}

function dialectOf(schema: JsonSchema, text: string): Dialect {
  const uri = getOwn(schema, "$schema");
  // A list under `items` is the one form that 2020-12 dropped.
  if (uri === undefined) return text.includes('"items":[') ? Ajv2019 : Ajv2020;
  if (typeof uri === "string") {
    if (/json-schema\.org\/draft-0[467]\//.test(uri)) return Ajv;
    if (uri.includes("json-schema.org/draft/2019-09/")) return Ajv2019;
    if (/json-schema\.org\/(draft\/2020-12\/|schema)/.test(uri)) return Ajv2020;
  }
  throw new Error("$schema must be the address of draft-04, -06, -07, 2019-09 or 2020-12");
}

/** Roughly what it costs to look at all of a value, where a number counts as 1. */
function sizeOf(value: Json): number {
  if (typeof value === "string") return 1 + value.length / 8;
  if (typeof value !== "object" || value === null) return 1;
  let size = 4;
  if (Array.isArray(value)) for (const item of value) size += sizeOf(item);
  else for (const key in value) size += sizeOf(key) + sizeOf(value[key] as Json);
  return size;
}

function toCheck(text: string, applyDefaults: boolean): SchemaCheck {
  const schema: JsonSchema = JSON.parse(text, applyDefaults ? markInheritedDefaults : undefined);
  if (typeof schema !== "boolean" && !isObject(schema)) throw new Error("it must be an object, true or false");
  if (isObject(schema)) delete schema.$async;
  const dialect = dialectOf(schema, text);
  // Built outside any deadline: it is shared, and must never be left half done.
  const metaSchema = metaSchemaOf(dialect);
  const unbounded = UNBOUNDED_KEYWORD.test(text);

  const build = (allErrors: boolean): ValidateFunction => {
    const work = (): ValidateFunction => {
      if (!metaSchema(schema)) {
        throw new Error(describeErrors(metaSchema.errors ?? [], schema, "the schema")[0]?.message);
      }
      // An instance of its own, so that no schema sees another's `$id`, and it is freed with its check.
      const ajv = newAjv(dialect, { meta: false, allErrors, useDefaults: applyDefaults });
      if (applyDefaults) ajv.addKeyword(INHERITED_DEFAULTS);
      return ajv.compile(schema);
    };
    return unbounded || text.length > SMALL_SCHEMA_LENGTH ? withDeadline(COMPILE_MS, work) : work();
  };
  const findAll = build(true);
  let findFirst: ValidateFunction | undefined;

  return (value) => {
    try {
      const size = sizeOf(value);
      const small = size * text.length < SMALL_WORK;
      if (!small) findFirst ??= build(false);
      const validate = small ? findAll : (findFirst as ValidateFunction);
      const fits =
        small && !unbounded
          ? validate(value)
          : withDeadline(Math.min(CHECK_MS + size * CHECK_MS_PER_SIZE, MAX_CHECK_MS), () => validate(value));
      const errors = validate.errors ?? [];
      validate.errors = null;
      return fits ? [] : describeErrors(errors, value, "the value");
    } catch (error) {
      return [{ path: [], message: `the value could not be checked: ${reasonOf(error, text)}` }];
    }
  };
}

function reasonOf(error: unknown, text: string): string {
  if (error instanceof RangeError) return "the nesting is too deep, or a $ref leads back to itself without end";
  if (!(error instanceof DeadlineError)) return messageOf(error).slice(0, 500);
  const suspects = ["pattern", "patternProperties", "$ref"].filter((keyword) => text.includes(`"${keyword}":`));
  return `the schema ${error.message}; simplify ${suspects.length > 0 ? `its ${suspects.join(" or ")}` : "it"}`;
}

export function compile(text: string, applyDefaults: boolean): SchemaCheck {
  try {
    return toCheck(text, applyDefaults);
  } catch (error) {
    throw new Error(`Not a usable JSON Schema: ${reasonOf(error, "")}`);
  }
}
