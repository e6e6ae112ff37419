import { getOwn, isObject, type Json } from "./json";

/** Only these surely mean yes when they are true. A field such as `rejected` or `delete_all` does not. */
const YES_FIELDS = /^(is_?)?(approved?|accept(ed)?|confirm(ed)?|ok|proceed)$/i;

export const isBooleanSchema = (schema: Json | undefined): boolean => getOwn(schema, "type") === "boolean";

function verdictAmong(names: readonly string[]): string | undefined {
  const likely = names.filter((name) => YES_FIELDS.test(name));
  return likely.find((name) => /approve/i.test(name)) ?? likely[0];
}

/** The field of an approval's `signal_schema` that says yes or no. */
export function verdictFieldOf(schema: Json | undefined): string | undefined {
  const fields = getOwn(schema, "properties");
  if (!isObject(fields)) return undefined;
  return verdictAmong(Object.keys(fields).filter((name) => isBooleanSchema(fields[name])));
}

/** Where an answer says no: the empty path if it is `false` itself. Undefined if it does not. */
export function rejectionIn(answer: Json | undefined, schema: Json | undefined): string[] | undefined {
  if (!isObject(answer)) return answer === false ? [] : undefined;
  const field =
    verdictFieldOf(schema) ?? verdictAmong(Object.keys(answer).filter((name) => typeof answer[name] === "boolean"));
  return field !== undefined && answer[field] === false ? [field] : undefined;
}
