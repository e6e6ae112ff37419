import {
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  type JsonSchema,
  portMismatch,
  schemaParts,
} from "@fredica/core/model";

/** An input that a network fills by its name. */
export interface NamedInput {
  name: string;
  schema: Json;
  /** It is required, and has no default. */
  isNeeded: boolean;
  /** Where null does not fit, a null field counts as an absent one. */
  takesNull: boolean;
}

/** Also those that hold only for some values. */
const EVERY_BRANCH = ["allOf", "anyOf", "oneOf", "if", "then", "else"];
const NULL: JsonObject = { type: "null", const: null };

/** The inputs that a schema names, or null if it does not list them, and so takes whatever there is. */
export function namedInputs(inputSchema: JsonSchema | null): NamedInput[] | null {
  return schemaParts(inputSchema, inputSchema).some(listsInputs) ? mentionedInputs(inputSchema) : null;
}

/** Each input that a schema describes or requires, in itself or in any of its parts. */
export function mentionedInputs(inputSchema: JsonSchema | null): NamedInput[] {
  const binding = schemaParts(inputSchema, inputSchema);
  const required = new Set(binding.flatMap(requiredIn));
  const rulesByName = rulesIn(binding);
  return [...rulesIn(schemaParts(inputSchema, inputSchema, EVERY_BRANCH))].map(([name, anyRules]) => {
    const rules = rulesByName.get(name) ?? [];
    const partsOf = (rule: Json): JsonObject[] => schemaParts(rule, inputSchema);
    const allowsNull = (rule: Json): boolean => partsOf(rule).every((part) => portMismatch(NULL, part) === undefined);
    return {
      name,
      schema: Object.fromEntries(rules.flatMap(partsOf).reverse().flatMap(Object.entries)),
      isNeeded: required.has(name) && rules.every((rule) => getOwn(rule, "default") === undefined),
      takesNull: rules.every(allowsNull) && (anyRules.length === 0 || anyRules.some(allowsNull)),
    };
  });
}

export function requiredIn(schema: Json | undefined): string[] {
  const listed = getOwn(schema, "required");
  return Array.isArray(listed) ? listed.filter((name) => typeof name === "string") : [];
}

function listsInputs({ properties, additionalProperties, patternProperties }: JsonObject): boolean {
  return isObject(properties) || (additionalProperties === false && !patternProperties);
}

/** By input, the schemas that these parts give it. One that is only required has none. */
function rulesIn(parts: readonly JsonObject[]): Map<string, Json[]> {
  const rules = new Map<string, Json[]>();
  const rulesOf = (name: string): Json[] => rules.get(name) ?? (rules.set(name, []).get(name) as Json[]);
  for (const part of parts) {
    for (const [name, rule] of Object.entries(isObject(part.properties) ? part.properties : {}))
      rulesOf(name).push(rule);
    requiredIn(part).forEach(rulesOf);
  }
  return rules;
}
