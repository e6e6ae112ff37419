import type { EngineApi, Json, JsonObject, Run } from "@fredica/core";
import { getOwn, isBooleanSchema, isObject, quote, verdictFieldOf } from "@fredica/core/internal";
import { Refusal } from "../refusal";
import { readFields } from "./inputs";

/** A WAIT node that waits for an answer. */
export interface Approval {
  node: string;
  question: Json;
  schema: Json | undefined;
}

export async function openApprovals({ runs }: EngineApi, run: Run): Promise<Approval[]> {
  const waiting = run.nodes.filter(({ status }) => status === "waiting");
  if (waiting.length === 0) return [];
  const { definition, sub_workflows } = await runs.definitions(run.id);
  const nodesOf = new Map(
    [definition, ...sub_workflows].map(({ id, nodes }) => [id, new Map(nodes.map((node) => [node.id, node]))]),
  );
  return waiting.flatMap(({ node_def_id: path, payload }) => {
    const [outer = "", ...inner] = path.replace(/\[\d+\]/g, "").split(".");
    const node = inner.reduce(
      (slot, id) => (slot?.type === "SUB_WORKFLOW" ? nodesOf.get(slot.sub_def_id)?.get(id) : undefined),
      nodesOf.get(definition.id)?.get(outer),
    );
    if (node?.type !== "WAIT" || node.delay_ms !== undefined) return [];
    return { node: path, question: payload, schema: node.signal_schema };
  });
}

export function fieldsOf({ schema }: Approval): JsonObject {
  const properties = getOwn(schema, "properties");
  return isObject(properties) ? properties : {};
}

export function requiredFieldsOf({ schema }: Approval): string[] {
  const required = getOwn(schema, "required");
  return Array.isArray(required) ? required.map(String) : [];
}

/** A "no" is sent only to a workflow that has declared a place for it. */
export function canReject(approval: Approval): boolean {
  return isBooleanSchema(approval.schema) || verdictFieldOf(approval.schema) !== undefined;
}

/** The signal's value, from a yes or a no and `name=value` fields. */
export function answerTo(approval: Approval, isYes: boolean, pairs: readonly string[]): Json {
  if (!isYes && !canReject(approval)) {
    const message = `${quote(approval.node)} has no field such as "approved" in its signal_schema, so the run would go on after a "no". Cancel the run, or give the answer with --value.`;
    throw new Refusal("invalid_signal", message);
  }
  if (isBooleanSchema(approval.schema) && pairs.length === 0) return isYes;
  const fields = readFields(pairs, approval.schema, `The answer to ${quote(approval.node)}`, "--value <json>");
  const verdict = approval.schema === undefined ? "approved" : verdictFieldOf(approval.schema);
  if (verdict === undefined) return fields;
  return isYes ? { [verdict]: true, ...fields } : { ...fields, [verdict]: false };
}
