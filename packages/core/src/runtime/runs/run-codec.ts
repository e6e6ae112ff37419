import type { RunEvent } from "../../model/events";
import { FrozenJson } from "../../model/frozen-json";
import type { RunSummary } from "../../model/run";
import type { Change, RunHeader, RunState } from "../../scheduler/run-state";
import { summaryOf } from "../../scheduler/run-view";
import { NO_DETAIL } from "../../scheduler/step";
import type { Pin } from "../definitions/library";
import type { DocumentHandle } from "../documents";
import type { RunOrigin, StoredEvent, StoredRun } from "../store";

// The stored form of runs and events. Databases hold it, so a change here needs a migration.

export interface PinnedHeader extends RunHeader {
  readonly pins: readonly Pin[];
  readonly kept_by?: DocumentHandle | undefined;
}

export function encodeOrigin(header: RunHeader): RunOrigin {
  const { id, tenant_id, workflow_def_id, material_id, ...rest } = header;
  return { tenant_id, workflow_def_id, material_id, header: JSON.stringify(rest) };
}

export function decodeHeader({ id, tenant_id, workflow_def_id, material_id, header }: StoredRun): PinnedHeader {
  return { id, tenant_id, workflow_def_id, material_id, ...JSON.parse(header) };
}

export function encodeProgress({ totalNodes, doneNodes, root, error }: RunState): string {
  return JSON.stringify([totalNodes, doneNodes, root.completedAt, error]);
}

export function decodeSummary(run: StoredRun): RunSummary {
  const [total_nodes, done_nodes, completed_at, error] = JSON.parse(run.progress);
  return summaryOf(decodeHeader(run), { status: run.status, total_nodes, done_nodes, completed_at, error });
}

export function encodeChange({ type, at, node, detail, input, output }: Change, seq: number): StoredEvent {
  return {
    seq,
    type,
    at,
    node: node.parent ? node.path : null,
    detail: detail === NO_DETAIL ? null : JSON.stringify(detail),
    input: input ? input.text : null,
    output: output ? output.text : null,
  };
}

export function replay(state: RunState, { type, at, node, detail, input, output }: StoredEvent): void {
  state.apply({
    type,
    node: node === null ? state.root : state.root.descendant(node),
    at,
    detail: detail === null ? NO_DETAIL : JSON.parse(detail),
    input: input === null ? null : new FrozenJson(input),
    output: output === null ? null : new FrozenJson(output),
  } as Change);
}

export function toRunEvent(run_id: string, { type, seq, at, node, detail }: StoredEvent): RunEvent {
  return { type, run_id, seq, at, ...(node !== null && { node_id: node }), ...(detail !== null && JSON.parse(detail)) };
}
