import type { FrozenJson } from "../model/frozen-json";
import { type Json, type JsonObject, setOwn } from "../model/json";
import type { EffectRecord, NodeRecord, NodeStatus, Run, RunSummary } from "../model/run";
import type { Work } from "../model/work";
import type { RunNode } from "./run-node";
import type { RunHeader, RunState } from "./run-state";

const RECORDS_BETWEEN_PAUSES = 64;

export type RunProgress = Omit<RunSummary, keyof RunHeader>;

export function summaryOf(header: RunHeader, progress: RunProgress): RunSummary {
  return {
    id: header.id,
    tenant_id: header.tenant_id,
    workflow_def_id: header.workflow_def_id,
    workflow_def_ver: header.workflow_def_ver,
    material_id: header.material_id,
    status: progress.status,
    error: progress.error && { ...progress.error },
    target_node_id: header.target_node_id,
    start_node_id: header.start_node_id,
    from_run_id: header.from_run_id,
    priority: header.priority,
    business_date: header.business_date,
    schedule_id: header.schedule_id,
    dry_run: header.dry_run,
    total_nodes: progress.total_nodes,
    done_nodes: progress.done_nodes,
    created_at: header.created_at,
    completed_at: progress.completed_at,
  };
}

function progressOf(state: RunState): RunProgress {
  const { status, error, totalNodes, doneNodes, root } = state;
  return { status, error, total_nodes: totalNodes, done_nodes: doneNodes, completed_at: root.completedAt };
}

/** A run as callers see it. It shares nothing with the state, so they may change it. */
export function* viewOf(state: RunState): Work<Run> {
  const { root, header } = state;
  const nodes: NodeRecord[] = [];
  const results = yield* collect(root, header.id, nodes);
  const context: JsonObject = {};
  root.children.forEach((node, position) => {
    if (node?.handled) setOwn(context, node.path, node.result as Json);
    else if (node?.status === "completed") setOwn(context, node.path, results[position] as Json);
  });
  const { inputs, material } = (root.input as FrozenJson).copy() as RunState["given"];
  const output = root.output?.copy() ?? null;
  const usage = root.usage ? { ...root.usage } : {};
  return Object.assign(summaryOf(header, progressOf(state)), { inputs, material, context, output, usage, nodes });
}

/** Adds the records of all that is inside a slot or a `for_each`, and gives the results of its children. */
function* collect({ children }: RunNode, runId: string, records: NodeRecord[]): Work<Json[]> {
  const results: Json[] = [];
  for (const node of children) {
    const record = node?.status && recordOf(node, node.status, runId);
    if (record && records.push(record) % RECORDS_BETWEEN_PAUSES === 0) yield;
    if (node?.role === "each" || node?.role === "slot") {
      const inner = yield* collect(node, runId, records);
      if (record?.status === "completed" && !node.output) record.result = inner;
    }
    results.push(record ? record.result : null);
  }
  return results;
}

/** One node as callers see it, or undefined if it has not been reached. */
export function* viewOfNode(state: RunState, path: string): Work<NodeRecord | undefined> {
  const node = state.root.find(path);
  if (!node?.status) return undefined;
  const record = recordOf(node, node.status, state.header.id);
  if (node.status === "completed" && !node.output) record.result = yield* collect(node, state.header.id, []);
  return record;
}

function toEffectRecord([key, receipt]: [string, FrozenJson | undefined]): EffectRecord {
  return { key, status: receipt ? "confirmed" : "uncertain", receipt: receipt?.copy() ?? null };
}

function recordOf(node: RunNode, status: NodeStatus, runId: string): NodeRecord {
  const id = `${runId}:${node.path}`;
  return {
    id,
    node_def_id: node.path,
    task_id: node.role !== "each" && node.spec.definition.type === "TASK" ? id : null,
    status,
    attempts: node.attempts,
    payload: node.input ? node.input.copy() : null,
    result: node.output ? node.output.copy() : null,
    error: node.error && { ...node.error },
    progress: status === "completed" ? 1 : null,
    usage: node.usage && { ...node.usage },
    inherited: node.inherited,
    simulated: node.simulated ?? null,
    effects: node.ledger ? [...node.ledger].map(toEffectRecord) : [],
    created_at: node.createdAt,
    started_at: node.startedAt,
    completed_at: node.completedAt,
  };
}
