import * as z from "zod";
import { type DefinitionInput, definitionSchema, edgeSchema, type WorkflowEdge } from "../definition";
import { messageOf } from "../errors";
import { InexactNumberError, parseExactJson } from "../exact-numbers";
import { describeValue, type FieldIssue, fieldIssues } from "../field-issues";
import { getOwn, isObject, type Json, type JsonObject } from "../json";
import { type DraftNode, kindOf, NODE_KINDS, type NodeType } from "../nodes/index";
import { didYouMean, quote } from "../suggest";
import { hasPlaceholder, isLonePlaceholder } from "../template";
import { mapInTurn, type Work } from "../work";
import type { Problems } from "./problems";

/** A definition less its broken fields, so that the other checks can go on. Array positions are kept. */
export interface SoundParts extends Partial<Omit<DefinitionInput, "nodes" | "edges">> {
  nodes: (DraftNode | undefined)[];
  edges: (WorkflowEdge | undefined)[];
}

const outlineSchema = definitionSchema.extend({ nodes: z.array(z.unknown()), edges: z.array(z.unknown()) });
const NODE_TYPES = Object.keys(NODE_KINDS);

/** Reports a fault of one part of a definition. Nothing is worded for a part that has none. */
type Report = (issue: FieldIssue) => void;

export function* checkFields(definition: JsonObject, problems: Problems): Work<SoundParts> {
  const outline = soundFields(outlineSchema, definition, ({ code, path, message }) =>
    problems.error(code, { path }, `The workflow: ${message}`),
  );
  return {
    ...outline,
    nodes: yield* mapInTurn((outline.nodes ?? []) as Json[], (node, position) => checkNode(node, position, problems)),
    edges: yield* mapInTurn((outline.edges ?? []) as Json[], (edge, position) => checkEdge(edge, position, problems)),
  };
}

function soundFields(schema: z.ZodType, value: Json, report: Report): JsonObject {
  const issues = fieldIssues(schema, value);
  if (issues.length === 0) return value as JsonObject;
  const sound = isObject(value) ? { ...value } : {};
  for (const issue of issues) {
    report(issue);
    delete sound[issue.path[0] ?? ""];
  }
  return sound;
}

/** The node less its broken fields. Undefined if it has no id. */
export function checkNode(node: unknown, position: number, problems: Problems): DraftNode | undefined {
  if (!isObject(node)) {
    const message = `Node ${position + 1} must be an object, not ${describeValue(node)}.`;
    problems.error("invalid_field", { path: ["nodes", position] }, message);
    return undefined;
  }
  const id = typeof node.id === "string" ? node.id : undefined;
  const report: Report = ({ code, path, message }) => {
    const place = { ...(id !== undefined && { node_id: id }), path: ["nodes", position, ...path] };
    problems.error(code, place, `Node ${id === undefined ? position + 1 : quote(id)}: ${message}`);
  };
  const refuse = (field: string, fault: string): void =>
    report({ code: "invalid_field", path: [field], message: `${field} ${fault}` });

  if (typeof node.type !== "string" || !NODE_TYPES.includes(node.type)) {
    const hint = typeof node.type === "string" ? didYouMean(node.type, NODE_TYPES) : "";
    refuse("type", `must be one of ${NODE_TYPES.join(", ")}.${hint}`);
    return id === undefined ? undefined : { id };
  }
  const sound = soundFields(NODE_KINDS[node.type as NodeType].schema, node, report) as object as DraftNode;
  checkBeyondShape(sound, refuse);
  return id === undefined ? undefined : sound;
}

function checkBeyondShape(node: DraftNode, refuse: (field: string, fault: string) => void): void {
  for (const field of ["payload_tpl", "input_mapping", "output_mapping"] as const) {
    const template = node[field];
    if (typeof template !== "string") continue;
    // Sound JSON text has been parsed by now, so this is either a template or JSON with a mistake.
    const isTemplate = field === "payload_tpl" ? hasPlaceholder(template) : isLonePlaceholder(template);
    if (!isTemplate || /^\s*[{[]/.test(template)) refuse(field, `${whyNotAnObject(template)}.`);
  }
  if (typeof node.for_each === "string" && !isLonePlaceholder(node.for_each)) {
    refuse("for_each", 'must be an array or one placeholder that gives one, such as "%inputs.files%".');
  }
  for (const [field, fault] of kindOf(node).faults?.(node) ?? []) refuse(field, fault);
}

function whyNotAnObject(text: string): string {
  try {
    return `must be an object, not ${describeValue(parseExactJson(text))}`;
  } catch (error) {
    if (error instanceof InexactNumberError) return `cannot be kept: ${error.message.slice(0, -1)}`;
    return `is text that is not valid JSON (${messageOf(error)}). Write an object, with each placeholder in quotes`;
  }
}

/** The edge less its broken fields. Undefined if it lacks an end. */
export function checkEdge(edge: Json, position: number, problems: Problems): WorkflowEdge | undefined {
  const sound = soundFields(edgeSchema, edge, ({ code, path, message }) => {
    const id = getOwn(edge, "id");
    const place = { ...(typeof id === "string" && { edge_id: id }), path: ["edges", position, ...path] };
    problems.error(code, place, `Edge ${position + 1}: ${message}`);
  });
  if (sound.source_node_id === undefined || sound.target_node_id === undefined) return undefined;
  return (sound.id === undefined ? { ...sound, id: `${position + 1}` } : sound) as WorkflowEdge;
}
