import { type OutputUnit, type Schema, Validator } from "@cfworker/json-schema";
import { getOwn, type Json, type JsonSchema, withNumericBounds } from "@fredica/core/model";
import type { ValidatorType } from "@rjsf/utils";
import type { FormProblem } from "./field-renderer";

/** This validator interprets a schema. Ajv compiles one with `eval`, which a host's Content Security Policy may forbid. */
function errorsOf(schema: JsonSchema, value: unknown): OutputUnit[] {
  try {
    return new Validator(structuredClone(withNumericBounds(schema)) as Schema, {
      defaultDraft: "2020-12",
      shortCircuit: false,
    }).validate(value ?? null).errors;
  } catch {
    // A schema that it cannot read is left to the engine, which checks every value again.
    return [];
  }
}

/** The form library asks only which branch of a `oneOf` or an `if` a value fits. */
export const branchValidator: ValidatorType = {
  isValid: (schema, value, { $defs, definitions }) =>
    errorsOf({ $defs, definitions, ...schema } as JsonSchema, JSON.parse(JSON.stringify(value ?? null))).length === 0,
  rawValidation: () => ({}),
  validateFormData: () => ({ errors: [], errorSchema: {} }),
};

/** What a value must be, by the keyword that it breaks. Each is given that keyword's value. */
export interface Demands {
  required: string;
  other: string;
  byKeyword: Readonly<Record<string, (bound: never) => string>>;
}

const BRANCH = /\/(anyOf|oneOf)\/\d+\//;
/** These only say that something inside them is wrong, which has an error of its own. */
const OUTER = /^(if|allOf|\$ref|dependentSchemas|(prefixI|i)tems|(patternP|additionalP|unevaluatedP|p)roperties)$/;

/**
 * What is wrong with a value. It refuses nothing that the engine takes: a missing field that has a default, or a loose
 * format. What it cannot be sure of, it leaves to the engine.
 */
export function problemsOf(given: JsonSchema, value: Json | undefined, demands: Demands): FormProblem[] {
  const schema = withNumericBounds(given);
  const errors = errorsOf(schema, value);
  const describe = (unit: OutputUnit): FormProblem[] => {
    const { keyword, keywordLocation, instanceLocation, error } = unit;
    if (keyword === "format" || keyword === "false" || OUTER.test(keyword)) return [];
    const [path, place] = [stepsOf(instanceLocation), stepsOf(keywordLocation)];
    if (keyword === "required" || keyword === "dependentRequired") {
      const missing = /(?:property|not have) "(.*)"/s.exec(error)?.[1] ?? "";
      const owner = place.slice(0, -1);
      // `then` and `else` demand fields that the schema around them describes.
      const owners = [owner, owner.slice(0, -1)];
      const hasDefault = owners.some((at) => partAt(schema, [...at, "properties", missing, "default"]) !== undefined);
      return hasDefault ? [] : [{ path: [...path, missing], message: demands.required }];
    }
    const inner = errors.filter(
      (each) =>
        each.keywordLocation.startsWith(`${keywordLocation}/`) && each.instanceLocation.startsWith(instanceLocation),
    );
    if (inner.some((each) => each.keyword === "format" || each.keyword === "required")) return [];
    // Of several branches, the one of the value's own type has the most to say.
    const [closest] = inner.filter((each) => each.keyword !== "type" && each.keyword !== "const").flatMap(describe);
    const demand = demands.byKeyword[keyword]?.(partAt(schema, place) as never);
    return [closest ?? { path, message: demand ?? demands.other }];
  };
  return errors.filter(({ keywordLocation }) => !BRANCH.test(keywordLocation)).flatMap(describe);
}

function partAt(schema: JsonSchema, steps: readonly string[]): Json | undefined {
  return steps.reduce<Json | undefined>((part, step) => {
    const inner = getOwn(part, step);
    return step === "$ref" && typeof inner === "string" ? partAt(schema, stepsOf(inner)) : inner;
  }, schema);
}

function stepsOf(pointer: string): string[] {
  const steps = pointer.split("/").slice(1);
  return steps.map((step) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~"));
}
