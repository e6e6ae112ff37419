import type { DocumentChange, JsonObject, PluginDocument } from "@fredica/core";
import type { Transition } from "../machine/machine";
import type { MachineState } from "../machine/state";
import type { Network } from "../model/network";
import { hasNetworkRunEnded } from "../model/network-run";
import {
  type Activity,
  CONTEXT,
  INPUTS,
  NO_ACTIVITY,
  newestFirst,
  ONLY,
  type Records,
  type RunHead,
  type RunPlan,
} from "./records";
import { numbered } from "./shelf";

export interface NewRun {
  readonly id: string;
  readonly head: RunHead;
  readonly plan: RunPlan;
  readonly network: Network;
  readonly inputs: JsonObject;
}

/** Every write to a network run. Each is one transaction, which fails whole if another got there first. */
export class Ledger {
  private readonly turns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly records: Records,
    private readonly onWritten: (runId: string) => void,
  ) {}

  /**
   * Does work that writes a network's activity, given as it is now. In this process such work takes turns, as a
   * hundred starts at once would otherwise each try a hundred times.
   */
  withActivity<Result>(
    tenantId: string | null,
    networkId: string,
    work: (activity: Activity, change: (fields: Partial<Activity>) => DocumentChange) => Promise<Result>,
  ): Promise<Result> {
    const key = JSON.stringify([tenantId, networkId]);
    const activities = this.records.activities(tenantId);
    const result = Promise.resolve(this.turns.get(key)).then(async () => {
      const { value = NO_ACTIVITY, version = 0 } = (await activities.get(networkId)) ?? {};
      return work(value, (fields) => activities.put(networkId, { ...value, ...fields }, version));
    });
    const done = (): unknown => this.turns.get(key) === turn && this.turns.delete(key);
    const turn: Promise<unknown> = result.then(done, done);
    this.turns.set(key, turn);
    return result;
  }

  create({ id, head, plan, network, inputs }: NewRun, more: readonly DocumentChange[]): Promise<boolean> {
    const { records } = this;
    const own = records.ofRun(id);
    return records.write([
      records.heads.put(id, head),
      records.unfinished.put(id, null),
      records.runIndex(head.tenant_id, null).put(newestFirst(id), id),
      records.runIndex(head.tenant_id, head.network_id).put(newestFirst(id), id),
      own.plan.put(ONLY, plan),
      own.graph.put(ONLY, network),
      own.messages.put(numbered(INPUTS), inputs),
      ...more,
    ]);
  }

  /** The new head, or undefined if `head` is no longer the newest. */
  async commit(
    head: PluginDocument<RunHead>,
    { state, ended }: Transition,
    more: readonly DocumentChange[] = [],
  ): Promise<PluginDocument<RunHead> | undefined> {
    const { records } = this;
    const { id, version } = head;
    const value = { ...head.value, state };
    const { steps, messages, replies } = records.ofRun(id);
    const changes = [records.heads.put(id, value, version), ...more];
    for (const { step, output } of ended) {
      changes.push(steps.put(numbered(step.seq), step));
      if (step.output_index !== null) changes.push(replies.put(numbered(step.output_index + 1), output));
      else if (step.passed_on) changes.push(messages.put(numbered(step.seq), output));
      // An entry that got through only after a resume is not the first step.
      if (step.passed_on && step.cause === null && step.seq !== CONTEXT)
        changes.push(messages.put(numbered(CONTEXT), output));
    }
    const isStored = await (hasNetworkRunEnded(state.status) ? this.finish(head, changes) : records.write(changes));
    if (!isStored) return undefined;
    this.onWritten(id);
    return { id, version: version + 1, value };
  }

  /** Gives an ended run the state that it goes on from. `admission` counts it among its network's runs in progress. */
  async reopen(
    { id, version, value }: PluginDocument<RunHead>,
    state: MachineState,
    admission: DocumentChange,
    more: readonly DocumentChange[],
  ): Promise<boolean> {
    const { records } = this;
    const changes = [records.heads.put(id, { ...value, state }, version), ...more];
    if (!hasNetworkRunEnded(state.status)) changes.push(records.unfinished.put(id, null), admission);
    // Whoever stopped it may have died before taking the mark away.
    if (await records.stops.get(id)) changes.push(records.stops.remove(id));
    return records.write(changes);
  }

  /** Makes an ended run vanish at once. What is left of it is swept up by `purge`, here or in any process. */
  async delete({ id, version, value }: PluginDocument<RunHead>, more: readonly DocumentChange[]): Promise<boolean> {
    const { records } = this;
    const isDeleted = await records.write([
      records.heads.remove(id, version),
      records.unfinished.put(id, null),
      records.runIndex(value.tenant_id, null).remove(newestFirst(id)),
      records.runIndex(value.tenant_id, value.network_id).remove(newestFirst(id)),
      ...more,
    ]);
    if (isDeleted) await this.purge(id);
    return isDeleted;
  }

  async purge(id: string): Promise<void> {
    const { records } = this;
    for (const shelf of Object.values(records.ofRun(id))) {
      for await (const page of shelf.pages()) {
        // Another process is at it too. The mark stays until one of them has got through alone.
        if (page.length > 0 && !(await records.write(page.map((document) => shelf.remove(document.id))))) return;
      }
    }
    await records.write([records.unfinished.remove(id)]);
  }

  private async finish({ id, version, value }: PluginDocument<RunHead>, changes: DocumentChange[]): Promise<boolean> {
    const { records } = this;
    do {
      const isStored = await this.withActivity(value.tenant_id, value.network_id, ({ run_ids }, change) =>
        records.write([
          ...changes,
          records.unfinished.remove(id),
          change({ run_ids: run_ids.filter((it) => it !== id) }),
        ]),
      );
      if (isStored) return true;
    } while ((await records.heads.get(id))?.version === version);
    return false;
  }
}
