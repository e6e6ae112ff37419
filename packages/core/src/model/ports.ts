import { canonicalJson, getOwn, isObject, type Json, type JsonObject, type JsonSchema } from "./json";

export type OutputPort = { name: string; schema?: JsonSchema | undefined };
export type InputPort = OutputPort & { required?: boolean | undefined };

export interface Ports {
  readonly byName: ReadonlyMap<string, InputPort>;
  /** Other names are allowed too, as nothing says which fields there are. */
  readonly isOpen: boolean;
}

export const ANY_PORTS: Ports = { byName: new Map(), isOpen: true };
export const NO_PORTS: Ports = { byName: new Map(), isOpen: false };

export function portsOfList(declared: readonly InputPort[]): Ports {
  return { byName: new Map(declared.map((port) => [port.name, port])), isOpen: false };
}

export function schemaOfPorts(ports: readonly OutputPort[]): JsonObject {
  return { type: "object", properties: Object.fromEntries(ports.map(({ name, schema = {} }) => [name, schema])) };
}

export function portsOfSchema(schema: JsonSchema | undefined): Ports {
  const properties = getOwn(schema, "properties");
  if (!isObject(properties)) return ANY_PORTS;
  const listed = getOwn(schema, "required");
  const required = new Set(Array.isArray(listed) ? listed : []);
  const ports = Object.entries(properties).map(([name, port]): [string, InputPort] => [
    name,
    { name, schema: port as JsonSchema, required: required.has(name) },
  ]);
  return { byName: new Map(ports), isOpen: Boolean(getOwn(schema, "additionalProperties")) };
}

/** Why no value of the source's schema can fit the target's, or undefined if some might. */
export function portMismatch(source: Json | undefined, target: Json | undefined): string | undefined {
  const [given, wanted] = [typesOf(source), typesOf(target)];
  if (!given || !wanted) return undefined;
  // A null that both allow does not make a string fit a number.
  const meaningful = given.length > 1 ? given.filter((type) => type !== "null") : given;
  if (!meaningful.some((type) => wanted.includes(type))) {
    return `gives ${given.join(" or ")} where ${wanted.join(" or ")} is wanted`;
  }

  const [offered, allowed] = [choicesOf(source), choicesOf(target)];
  if (offered && allowed && ![...offered].some((choice) => allowed.has(choice))) {
    return "gives none of the values that are allowed";
  }

  const inItems = portMismatch(getOwn(source, "items"), getOwn(target, "items"));
  if (inItems) return `${inItems}, in its items`;
  const fields = getOwn(source, "properties");
  for (const [name, field] of Object.entries(isObject(fields) ? fields : {})) {
    const inField = portMismatch(field, getOwn(getOwn(target, "properties"), name));
    if (inField) return `${inField}, in its field ${JSON.stringify(name)}`;
  }
  return undefined;
}

/** Undefined when the schema allows any type. */
function typesOf(schema: Json | undefined): string[] | undefined {
  const type = getOwn(schema, "type");
  if (type !== undefined) {
    const names = [type].flat().filter((name) => typeof name === "string");
    return [...new Set(names.map((name) => (name === "integer" ? "number" : name)))];
  }
  const options = getOwn(schema, "anyOf") ?? getOwn(schema, "oneOf");
  if (!Array.isArray(options)) return undefined;
  const types = options.map(typesOf);
  return types.includes(undefined) ? undefined : [...new Set(types.flat() as string[])];
}

function choicesOf(schema: Json | undefined): Set<string> | undefined {
  const only = getOwn(schema, "const");
  const choices = only === undefined ? getOwn(schema, "enum") : [only];
  return Array.isArray(choices) ? new Set(choices.map(canonicalJson)) : undefined;
}
