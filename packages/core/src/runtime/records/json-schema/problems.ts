import { _, type Ajv, type ErrorObject, type KeywordDefinition } from "ajv";
import { formatPath, getOwn, type Json, type JsonPath } from "../../../model/json";

/** Gives what is wrong with a value: nothing when it fits. Each message includes its place. */
export type SchemaCheck = (value: Json) => { path: JsonPath; message: string }[];

type Problems = ReturnType<SchemaCheck>;

const MAX_PROBLEMS = 20;
const MAX_PART_LENGTH = 300;

/** Makes each error of a choice say how many errors before it are its branches'. After a `$ref`, paths cannot tell. */
export function countBranchErrors(ajv: Ajv): Ajv {
  for (const keyword of ["anyOf", "oneOf"]) {
    (ajv.getKeyword(keyword) as KeywordDefinition).error = {
      message: "must fit only one of its allowed forms",
      params: ({ errsCount, params }) => _`{branchErrors: errors - ${errsCount}, fitting: ${params.passing ?? null}}`,
    };
  }
  return ajv;
}

/** Puts ajv's errors about `value` into words. `whole` is what to call the value itself. */
export function describeErrors(errors: readonly ErrorObject[], value: Json, whole: string): Problems {
  const problems = new Map<string, Problems[number]>();
  for (const [start, end] of groupsOf(errors).slice(0, MAX_PROBLEMS * 10)) {
    const error = errors[end] as ErrorObject;
    const path = pathOf(error, value);
    const reasons = errors
      .slice(start, Math.min(end, start + MAX_PROBLEMS))
      .filter((branch) => !isEcho(branch) && branch.params.branchErrors === undefined)
      .map((branch) => sentenceOf(branch, pathOf(branch, value), whole));
    const message =
      start < end && !error.params.fitting
        ? `${placeOf(path, whole)} fits none of its allowed forms: ${cut([...new Set(reasons)].join(", or "))}`
        : sentenceOf(error, path, whole);
    problems.set(message, { path, message });
    if (problems.size === MAX_PROBLEMS) break;
  }
  return problems.size > 0 ? [...problems.values()] : [{ path: [], message: `${whole} does not fit the schema` }];
}

/** The first and last position of each problem's errors. A choice comes last, after its branches. */
function groupsOf(errors: readonly ErrorObject[]): [start: number, end: number][] {
  const groups: [number, number][] = [];
  for (let end = errors.length - 1; end >= 0; end--) {
    const error = errors[end] as ErrorObject;
    const start = Math.max(0, end - (error.params.branchErrors ?? 0));
    if (!isEcho(error)) groups.push([start, end]);
    end = start;
  }
  return groups.reverse();
}

/** These only repeat the errors that come with them. */
function isEcho({ keyword }: ErrorObject): boolean {
  return keyword === "if" || keyword === "propertyNames";
}

function pathOf({ instancePath, params, propertyName }: ErrorObject, value: Json): JsonPath {
  let parent: Json | undefined = value;
  const path = instancePath
    .split("/")
    .slice(1)
    .map((segment) => {
      const key = Array.isArray(parent) ? Number(segment) : segment.replaceAll("~1", "/").replaceAll("~0", "~");
      parent = getOwn(parent, key);
      return key;
    });
  const property: string | undefined =
    params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty ?? propertyName;
  return property === undefined ? path : [...path, property];
}

function placeOf(path: JsonPath, whole: string): string {
  return cut(formatPath(path)) || whole;
}

function sentenceOf(error: ErrorObject, path: JsonPath, whole: string): string {
  return `${error.propertyName === undefined ? "" : "the name "}${placeOf(path, whole)} ${cut(demandOf(error))}`;
}

function demandOf({ keyword, params, message = "is not valid" }: ErrorObject): string {
  switch (keyword) {
    case "type":
      return `must be ${[params.type].flat().map(withArticle).join(" or ")}`;
    case "required":
      return "is required";
    case "dependencies":
    case "dependentRequired":
      return `is required when ${params.property} is given`;
    case "additionalProperties":
    case "unevaluatedProperties":
    case "false schema":
      return "is not allowed";
    case "enum":
      return `must be one of ${(params.allowedValues as Json[])
        .slice(0, MAX_PART_LENGTH)
        .map((allowed) => JSON.stringify(allowed))
        .join(", ")}`;
    case "const":
      return `must be ${JSON.stringify(params.allowedValue)}`;
    case "not":
      return "has a form that is not allowed";
    default:
      return message.replace("NOT", "not");
  }
}

function withArticle(type: string): string {
  return type === "null" ? type : `${/^[aio]/.test(type) ? "an" : "a"} ${type}`;
}

function cut(text: string): string {
  return text.length > MAX_PART_LENGTH ? `${text.slice(0, MAX_PART_LENGTH)}…` : text;
}
