import { checkRequest, type Page, type WriteOptions } from "@fredica/core";
import { checkId } from "@fredica/core/internal";
import * as z from "zod";
import { advance } from "../machine/machine";
import type { MachineState } from "../machine/state";
import {
  hasNetworkRunEnded,
  type NetworkRun,
  type NetworkRunSummary,
  type NetworkRunUpdate,
} from "../model/network-run";
import {
  type NetworkRunQuery,
  networkRequestSchemas,
  type PruneNetworkRunsRequest,
  type StartNetworkRunRequest,
} from "../model/requests";
import { createRun, reopenRun } from "./admission";
import { runNotEnded } from "./errors";
import { forgetReceipts, writeNoted } from "./receipts";
import { ONLY } from "./records";
import { admit } from "./requests";
import { RunLookout } from "./run-lookout";
import { RunReader, summaryOf } from "./run-reader";
import type { Supervisor } from "./supervisor";

export interface NetworkWaitOptions {
  /** Stops the waiting, not the run. */
  signal?: AbortSignal | undefined;
  /** "waiting" also returns when every open step waits for a person's answer. */
  until?: "ended" | "waiting" | undefined;
}

export interface NetworkUpdatesOptions {
  signal?: AbortSignal | undefined;
  /** The `seq` of the last update that the caller has. Nothing comes until the run is past it. */
  after?: number | undefined;
}

const signal = z.instanceof(AbortSignal, { error: "must be an AbortSignal" }).optional();
const waitSchema = networkRequestSchemas["networks.runs.wait"].extend({ signal });
const updatesSchema = networkRequestSchemas["networks.runs.updates"].extend({ signal });

/** `networks.runs`. */
export class NetworkRuns {
  /** @internal */
  constructor(
    private readonly source: () => Promise<Supervisor>,
    private readonly tenantId: string | null,
  ) {}

  /** Resolves once the run is stored. */
  async start(given: StartNetworkRunRequest): Promise<NetworkRun> {
    const request = admit("networks.runs.start", given);
    const supervisor = await this.source();
    const receipts = supervisor.records.receipts(this.tenantId);
    const id = await writeNoted<string>(receipts, request.request_id, ["runs.start", request], (receipt) =>
      createRun(supervisor, this.tenantId, request, receipt),
    );
    supervisor.takeUp(id);
    return this.get(id);
  }

  async get(id: string): Promise<NetworkRun> {
    checkId(id, "networks.runs.get");
    const lookout = this.lookout(await this.source(), id);
    return lookout.view(await lookout.head());
  }

  /** Newest first, without inputs, steps or replies. */
  async list(given: NetworkRunQuery = {}): Promise<Page<NetworkRunSummary>> {
    const { network_id = null, ...page } = admit("networks.runs.list", given);
    const { records } = await this.source();
    const { items, next_cursor } = await records.runIndex(this.tenantId, network_id).page(page);
    const heads = await Promise.all(items.map(({ value }) => records.heads.get(value)));
    return { items: heads.flatMap((head) => (head ? summaryOf(head) : [])), next_cursor };
  }

  /** The run when it has ended, whatever its status and whichever process advanced it. */
  async wait(id: string, options: NetworkWaitOptions = {}): Promise<NetworkRun> {
    checkId(id, "networks.runs.wait");
    checkRequest(waitSchema, options, "networks.runs.wait");
    const supervisor = await this.source();
    const isReached = ({ status }: MachineState): boolean => hasNetworkRunEnded(status) || status === options.until;
    return this.lookout(supervisor, id).viewOnce(isReached, options.signal);
  }

  /** The whole run, and then each change to it, until it ends. `applyUpdate` puts them together. */
  async *updates(id: string, options: NetworkUpdatesOptions = {}): AsyncGenerator<NetworkRunUpdate, void, undefined> {
    checkId(id, "networks.runs.updates");
    checkRequest(updatesSchema, options, "networks.runs.updates");
    const supervisor = await this.source();
    const reader = new RunReader(id, supervisor.records.ofRun(id));
    for await (const head of this.lookout(supervisor, id).heads(options.signal)) {
      if (head.version > (options.after ?? 0)) yield await reader.read(head);
    }
  }

  /** Makes a process with `carriesOn: false` advance a run that it did not start. */
  async carryOn(id: string): Promise<void> {
    checkId(id, "networks.runs.carryOn");
    const supervisor = await this.source();
    supervisor.takeUp((await this.lookout(supervisor, id).head()).id);
  }

  /** Cancels every open step, and resolves when the run has ended. One that had ended is returned unchanged. */
  async stop(id: string, given: WriteOptions = {}): Promise<NetworkRun> {
    checkId(id, "networks.runs.stop");
    const { request_id } = admit("networks.runs.stop", given);
    const supervisor = await this.source();
    const { records, ledger } = supervisor;
    await writeNoted<true>(records.receipts(this.tenantId), request_id, ["runs.stop", id], async (receipt) => {
      const { status } = (await this.lookout(supervisor, id).head()).value.state;
      if (!hasNetworkRunEnded(status)) await records.write([records.stops.put(id, null)]);
      const plan = await records.ofRun(id).plan.get(ONLY);
      // Read last, to leave a busy driver the least time to get in between.
      const head = await this.lookout(supervisor, id).head();
      const { state } = head.value;
      if (!plan || state.halt || hasNetworkRunEnded(state.status))
        return (await records.write(receipt(true))) || undefined;
      const transition = advance(plan.value.circuit, state, [{ type: "stop" }], Date.now());
      return (await ledger.commit(head, transition, receipt(true))) && true;
    });
    supervisor.drive(id);
    // With no halt, it has been resumed since.
    const run = await this.lookout(supervisor, id).viewOnce(({ status, halt }) => hasNetworkRunEnded(status) || !halt);
    await records.write([records.stops.remove(id)]);
    return run;
  }

  /**
   * Goes on with a run that has failed or been stopped, under the same id, and repeats nothing that had completed.
   * Resolves once that is stored. One that has completed is returned unchanged.
   */
  async resume(id: string, given: WriteOptions = {}): Promise<NetworkRun> {
    checkId(id, "networks.runs.resume");
    const { request_id } = admit("networks.runs.resume", given);
    const supervisor = await this.source();
    await writeNoted<true>(
      supervisor.records.receipts(this.tenantId),
      request_id,
      ["runs.resume", id],
      async (receipt) => (await reopenRun(supervisor, await this.lookout(supervisor, id).head(), receipt)) || undefined,
    );
    supervisor.drive(id);
    return this.get(id);
  }

  /** Removes a run that has ended. The runs of its steps stay. */
  async delete(id: string, given: WriteOptions = {}): Promise<void> {
    checkId(id, "networks.runs.delete");
    const { request_id } = admit("networks.runs.delete", given);
    const supervisor = await this.source();
    const { records, ledger } = supervisor;
    await writeNoted<true>(records.receipts(this.tenantId), request_id, ["runs.delete", id], async (receipt) => {
      const head = await this.lookout(supervisor, id).head();
      if (!hasNetworkRunEnded(head.value.state.status)) throw runNotEnded(id, "deleted");
      return (await ledger.delete(head, receipt(true))) || undefined;
    });
  }

  /** Removes the runs that ended at least this long ago. */
  async prune(given: PruneNetworkRunsRequest): Promise<{ deleted: number }> {
    const request = admit("networks.runs.prune", given);
    const { older_than_ms, forget_requests_after_ms = null, network_id = null } = request;
    const { records, ledger } = await this.source();
    const now = Date.now();
    let deleted = 0;
    return writeNoted(records.receipts(this.tenantId), request.request_id, ["runs.prune", request], async (receipt) => {
      for await (const page of records.runIndex(this.tenantId, network_id).pages()) {
        for (const { value: id } of page) {
          const head = await records.heads.get(id);
          const endedAt = head && hasNetworkRunEnded(head.value.state.status) ? head.value.state.changedAt : Infinity;
          if (head && endedAt <= now - older_than_ms && (await ledger.delete(head, []))) deleted++;
        }
      }
      if (forget_requests_after_ms !== null)
        await forgetReceipts(records, this.tenantId, now - forget_requests_after_ms);
      return (await records.write(receipt({ deleted }))) ? { deleted } : undefined;
    });
  }

  private lookout(supervisor: Supervisor, id: string): RunLookout {
    return new RunLookout(supervisor, this.tenantId, id);
  }
}
