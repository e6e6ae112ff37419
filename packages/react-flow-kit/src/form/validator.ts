import { type OutputUnit, type Schema, Validator } from "@cfworker/json-schema";
import type { Json, JsonObject, JsonSchema } from "@fredica/core/model";
import type { ValidatorType } from "@rjsf/utils";
import type { FormProblem } from "./field-renderer";

/** This validator interprets a schema. Ajv compiles one with `eval`, which a host's Content Security Policy may forbid. */
function errorsOf(schema: JsonSchema, value: unknown): OutputUnit[] {
  try {
    return new Validator(structuredClone(schema) as Schema, { defaultDraft: "2020-12", shortCircuit: false }).validate(
      value ?? null,
    ).errors;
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

/** What is wrong with a value. A missing field that has a default is no problem, as the engine fills it in. */
export function problemsOf(schema: JsonSchema, value: Json | undefined, requiredMessage: string): FormProblem[] {
  const errors = errorsOf(schema, value);
  const isCause = ({ keywordLocation }: OutputUnit): boolean =>
    !errors.some((other) => other.keywordLocation.startsWith(`${keywordLocation}/`));
  return errors.filter(isCause).flatMap(({ keyword, keywordLocation, instanceLocation, error }) => {
    if (keyword === "format" || keyword === "false" || /\/(anyOf|oneOf|\$ref)\//.test(keywordLocation)) return [];
    const path = stepsOf(instanceLocation);
    const missing = keyword === "required" ? /"(.*)"/s.exec(error)?.[1] : undefined;
    if (missing === undefined) return { path, message: error };
    const toDefault = [...stepsOf(keywordLocation).slice(0, -1), "properties", missing, "default"];
    const fallback = toDefault.reduce<Json | undefined>(
      (part, step) => (part as JsonObject | undefined)?.[step],
      schema,
    );
    return fallback === undefined ? { path: [...path, missing], message: requiredMessage } : [];
  });
}

function stepsOf(pointer: string): string[] {
  const steps = pointer.split("/").slice(1);
  return steps.map((step) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~"));
}
