import type { Json, JsonObject } from "@fredica/core";

/** Thrown by whatever fails a node. */
export class Failure {
  constructor(readonly code: string) {}
}

/** Thrown by an approval that nobody answers, and by whatever waits for one. */
export class Unanswered {}

export function own(value: Json | undefined, key: string): Json | undefined {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key)
    ? (value as JsonObject)[key]
    : undefined;
}

/** Knows only strings that are one whole placeholder, with dotted paths and `??`. */
export function render(template: Json, names: JsonObject): Json {
  if (Array.isArray(template)) return template.map((part) => render(part, names));
  if (typeof template === "object" && template !== null) {
    return Object.fromEntries(Object.entries(template).map(([key, part]) => [key, render(part, names)]));
  }
  const inside = typeof template === "string" ? /^%([^%]+)%$/.exec(template)?.[1] : undefined;
  if (inside === undefined) return template;
  let value: Json | undefined;
  for (const option of inside.split(" ?? ")) {
    const isLiteral = /^(["\d-]|(null|true|false)$)/.test(option);
    value ??= isLiteral ? JSON.parse(option) : option.split(".").reduce<Json | undefined>(own, names);
  }
  if (value === undefined) throw new Failure("template_unresolved");
  return value;
}

/** Runs a condition in this process, with no sandbox: it is only for expressions that the test itself wrote. */
export function evaluate(expression: string, { ctx, inputs, material }: JsonObject): boolean | string | string[] {
  let value: unknown;
  try {
    value = new Function("ctx", "inputs", "material", `return (${expression})`)(ctx, inputs, material);
  } catch {
    throw new Failure("condition_error");
  }
  if (typeof value === "boolean" || typeof value === "string") return value;
  if (Array.isArray(value) && value.every((key) => typeof key === "string")) return value;
  throw new Failure("condition_invalid_result");
}
