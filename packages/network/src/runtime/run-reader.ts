import type { JsonObject, PluginDocument } from "@fredica/core";
import { type Circuit, type MachineState, viewOfOpen } from "../machine/state";
import {
  hasNetworkRunEnded,
  type NetworkRunSummary,
  type NetworkRunUpdate,
  type NetworkStep,
} from "../model/network-run";
import { networkRunNotFound } from "./errors";
import { CONTEXT, INPUTS, ONLY, type RunHead, type RunRecords } from "./records";
import { numbered, type Shelf } from "./shelf";

export function summaryOf({ id, value }: PluginDocument<RunHead>): NetworkRunSummary {
  const { state, tenant_id: _tenant, ...origin } = value;
  return {
    id,
    ...origin,
    status: state.status,
    error: state.status === "failed" ? state.error : null,
    step_count: state.steps,
    output_count: state.replies,
    usage: state.usage,
    completed_at: hasNetworkRunEnded(state.status) ? state.changedAt / 1000 : null,
  };
}

/**
 * Reads a run as one of its heads has it, and from then on only what later heads add. All else is written once and
 * with the head that first counts it, so the result is of one moment, however long the reading takes.
 */
export class RunReader {
  private circuit: Circuit | undefined = undefined;
  private told: Pick<MachineState, "steps" | "replies" | "open"> | undefined = undefined;

  constructor(
    private readonly runId: string,
    private readonly records: RunRecords,
  ) {}

  async read(head: PluginDocument<RunHead>): Promise<NetworkRunUpdate> {
    const { records } = this;
    const { state } = head.value;
    const told = this.told ?? { steps: 0, replies: 0, open: [] };
    const circuit = this.circuit ?? (await this.require(records.plan, ONLY)).circuit;
    const open = new Set(state.open.map(({ seq }) => seq));
    const closed = told.open.filter(({ seq }) => !open.has(seq));
    const ended: NetworkStep[] = [
      ...(await Promise.all(closed.map(({ seq }) => this.require(records.steps, numbered(seq))))),
      ...(await between(records.steps, told.steps, state.steps)).filter(({ seq }) => !open.has(seq)),
    ];
    const update: NetworkRunUpdate = {
      ...summaryOf(head),
      seq: head.version,
      steps: [...ended, ...state.open.map((step) => viewOfOpen(circuit, step))].sort((a, b) => a.seq - b.seq),
      outputs: await between(records.replies, told.replies, state.replies),
    };
    if (!this.told) {
      update.network = await this.require(records.graph, ONLY);
      update.inputs = (await this.require(records.messages, numbered(INPUTS))) as JsonObject;
      update.context = null;
    }
    if (ended.some(({ cause, passed_on }) => cause === null && passed_on)) {
      update.context = (await this.require(records.messages, numbered(CONTEXT))) as JsonObject;
    }
    this.circuit = circuit;
    this.told = state;
    return update;
  }

  private async require<Value>(shelf: Shelf<Value>, id: string): Promise<Value> {
    const stored = await shelf.get(id);
    if (!stored) throw networkRunNotFound(this.runId);
    return stored.value;
  }
}

/** The values numbered from just after `after` up to `last`. */
export async function between<Value>(shelf: Shelf<Value>, after: number, last: number): Promise<Value[]> {
  const values: Value[] = [];
  if (after === last) return values;
  for await (const page of shelf.pages(numbered(after))) {
    for (const { id, value } of page) {
      if (Number(id) > last) return values;
      values.push(value);
    }
  }
  return values;
}
