import { analyzeCondition, type Condition } from "./condition";
import type { DraftNode } from "./nodes/index";
import { Template } from "./template";

export const TEMPLATE_FIELDS = ["payload_tpl", "for_each", "input_mapping", "output_mapping", "resources"] as const;
export type TemplateField = (typeof TEMPLATE_FIELDS)[number];

/** A vertex keeps what has been parsed of its node, so that a plan does not parse again what validation did. */
export type ParsedFields = { [Field in TemplateField]?: Template } & { condition_expr?: Condition };

interface Parsing {
  readonly node: DraftNode;
  parsed?: ParsedFields | undefined;
}

export function templateAt(vertex: Parsing, field: TemplateField): Template | undefined {
  const source = vertex.node[field];
  if (source === undefined) return undefined;
  vertex.parsed ??= {};
  vertex.parsed[field] ??= new Template(source);
  return vertex.parsed[field];
}

/** Throws as `analyzeCondition` does. */
export function conditionAt(vertex: Parsing): Condition | undefined {
  const source = vertex.node.condition_expr;
  if (source === undefined) return undefined;
  vertex.parsed ??= {};
  vertex.parsed.condition_expr ??= analyzeCondition(source);
  return vertex.parsed.condition_expr;
}
