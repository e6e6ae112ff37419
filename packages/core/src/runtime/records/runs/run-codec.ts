import type { RunEvent } from "../../../model/events";
import { FrozenJson } from "../../../model/frozen-json";
import type { RunSummary } from "../../../model/run";
import type { Change, RunHeader, RunState } from "../../../scheduler/run-state";
import { summaryOf } from "../../../scheduler/run-view";
import { NO_DETAIL } from "../../../scheduler/step";
import type { RunOrigin, StoredEvent, StoredRun } from "../../ports/store";
import type { Pin } from "../definitions/library";

// The stored form of runs and events. Databases hold it, so a change here needs a migration.

/** Names one document of one owner, in a form that only the engine reads. */
export type DocumentHandle = readonly [collection: string, id: string];

export interface PinnedHeader extends RunHeader {
  readonly pins: readonly Pin[];
  readonly kept_by?: DocumentHandle | undefined;
}

export function encodeOrigin(header: RunHeader): RunOrigin {
  const { tenant_id, workflow_def_id, material_id } = header;
  // These have columns of their own.
  const rest = { ...header, id: undefined, tenant_id: undefined, workflow_def_id: undefined, material_id: undefined };
  return { tenant_id, workflow_def_id, material_id, header: JSON.stringify(rest) };
}

export function decodeHeader({ id, tenant_id, workflow_def_id, material_id, header }: StoredRun): PinnedHeader {
  return { id, tenant_id, workflow_def_id, material_id, ...JSON.parse(header) };
}

export function encodeProgress({ totalNodes, doneNodes, root, error, openApprovals }: RunState): string {
  return `[${totalNodes},${doneNodes},${root.completedAt},${error && JSON.stringify(error)},${openApprovals}]`;
}

/** Undefined for a run whose last step was stored by release 0.1, which did not count them. */
export function decodeOpenApprovals({ progress }: StoredRun): number | undefined {
  return JSON.parse(progress)[4];
}

export function decodeSummary(run: StoredRun): RunSummary {
  const [total_nodes, done_nodes, completed_at, error] = JSON.parse(run.progress);
  return summaryOf(decodeHeader(run), { status: run.status, total_nodes, done_nodes, completed_at, error });
}

/** `lastSeq` is the number of the event before them. */
export function encodeChanges(changes: readonly Change[], lastSeq: number): StoredEvent[] {
  const events: StoredEvent[] = [];
  for (let position = 0; position < changes.length; position++) {
    const { type, at, node, detail, input, output } = changes[position] as Change;
    events.push({
      seq: lastSeq + position + 1,
      type,
      at,
      node: node.parent ? node.path : null,
      detail: detail === NO_DETAIL ? null : JSON.stringify(detail),
      input: input ? input.text : null,
      output: output ? output.text : null,
    });
  }
  return events;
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
