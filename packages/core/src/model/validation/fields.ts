import * as z from "zod";
import {
  type AnyNode,
  type DefinitionInput,
  definitionSchema,
  edgeSchema,
  type NodeType,
  nodeSchemas,
  type WorkflowEdge,
} from "../definition";
import { messageOf } from "../errors";
import { describeValue, fieldIssues } from "../field-issues";
import { isObject, type Json, type JsonObject } from "../json";
import { didYouMean, quote } from "../suggest";
import { hasPlaceholder, isLonePlaceholder } from "../template";
import { mapInTurn, type Work } from "../work";
import { inside, type Place, type Problems } from "./problems";

/** A definition less its broken fields, so that the other checks can go on. Array positions are kept. */
export interface SoundParts extends Partial<Omit<DefinitionInput, "nodes" | "edges">> {
  nodes: (AnyNode | undefined)[];
  edges: (WorkflowEdge | undefined)[];
}

const outlineSchema = definitionSchema.extend({ nodes: z.array(z.unknown()), edges: z.array(z.unknown()) });
const NODE_TYPES = Object.keys(nodeSchemas);

export function* checkFields(definition: JsonObject, problems: Problems): Work<SoundParts> {
  const outline = soundFields(outlineSchema, definition, { path: [] }, "The workflow", problems);
  return {
    ...outline,
    nodes: yield* mapInTurn((outline.nodes ?? []) as Json[], (node, position) => checkNode(node, position, problems)),
    edges: yield* mapInTurn((outline.edges ?? []) as Json[], (edge, position) => checkEdge(edge, position, problems)),
  };
}

function soundFields(schema: z.ZodType, value: Json, place: Place, subject: string, problems: Problems): JsonObject {
  const issues = fieldIssues(schema, value);
  if (issues.length === 0) return value as JsonObject;
  const sound = isObject(value) ? { ...value } : {};
  for (const { code, path, message } of issues) {
    problems.error(code, inside(place, path), `${subject}: ${message}`);
    delete sound[path[0] ?? ""];
  }
  return sound;
}

function checkNode(node: Json, position: number, problems: Problems): AnyNode | undefined {
  const id = isObject(node) && typeof node.id === "string" ? node.id : undefined;
  const place: Place = { ...(id !== undefined && { node_id: id }), path: ["nodes", position] };
  const subject = id === undefined ? `Node ${position + 1}` : `Node ${quote(id)}`;
  if (!isObject(node)) {
    problems.error("invalid_field", place, `${subject} must be an object, not ${describeValue(node)}.`);
    return undefined;
  }
  if (typeof node.type !== "string" || !NODE_TYPES.includes(node.type)) {
    const hint = typeof node.type === "string" ? didYouMean(node.type, NODE_TYPES) : "";
    const message = `${subject}: type must be one of ${NODE_TYPES.join(", ")}.${hint}`;
    problems.error("invalid_field", inside(place, ["type"]), message);
    return id === undefined ? undefined : { id };
  }
  const sound = soundFields(nodeSchemas[node.type as NodeType], node, place, subject, problems) as AnyNode;
  for (const [field, fault] of faultsBeyondShape(sound)) {
    problems.error("invalid_field", inside(place, [field]), `${subject}: ${field} ${fault}.`);
  }
  return id === undefined ? undefined : sound;
}

function* faultsBeyondShape(node: AnyNode): Iterable<[field: string, fault: string]> {
  for (const field of ["payload_tpl", "input_mapping", "output_mapping"] as const) {
    const template = node[field];
    if (typeof template !== "string") continue;
    // Sound JSON text has been parsed by now, so this is either a template or JSON with a mistake.
    const isTemplate = field === "payload_tpl" ? hasPlaceholder(template) : isLonePlaceholder(template);
    if (!isTemplate || /^\s*[{[]/.test(template)) yield [field, whyNotAnObject(template)];
  }
  if (typeof node.for_each === "string" && !isLonePlaceholder(node.for_each)) {
    yield ["for_each", 'must be an array or one placeholder that gives one, such as "%inputs.files%"'];
  }
  for (const field of node.delay_ms === undefined ? [] : (["signal_schema", "timeout_ms"] as const)) {
    if (node[field] !== undefined) yield [field, "is for an approval, and delay_ms makes this a timer. Remove one"];
  }
  for (const field of ["inputs", "outputs"] as const) {
    const ports = node[field];
    if (ports && new Set(ports.map(({ name }) => name)).size < ports.length) {
      yield [field, "has two ports with the same name. Rename one"];
    }
  }
}

function whyNotAnObject(text: string): string {
  try {
    return `must be an object, not ${describeValue(JSON.parse(text))}`;
  } catch (error) {
    return `is text that is not valid JSON (${messageOf(error)}). Write an object, with each placeholder in quotes`;
  }
}

function checkEdge(edge: Json, position: number, problems: Problems): WorkflowEdge | undefined {
  const id = isObject(edge) && typeof edge.id === "string" ? edge.id : undefined;
  const place: Place = { ...(id !== undefined && { edge_id: id }), path: ["edges", position] };
  const sound = soundFields(edgeSchema, edge, place, `Edge ${position + 1}`, problems);
  if (sound.source_node_id === undefined || sound.target_node_id === undefined) return undefined;
  return (sound.id === undefined ? { ...sound, id: `${position + 1}` } : sound) as WorkflowEdge;
}
