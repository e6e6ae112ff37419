import { checkId, checkRequest, type Page, type PluginDocument, type WriteOptions } from "@fredica/core";
import * as z from "zod";
import { advance, resume } from "../machine/machine";
import type { MachineState } from "../machine/state";
import type { Network } from "../model/network";
import {
  applyUpdate,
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
import { hasCode, networkNotFound, networkRunNotFound, runInProgress, runNotEnded, versionConflict } from "./errors";
import { openRun } from "./opening";
import { forgetReceipts, type Receipt, writeOnce } from "./receipts";
import { ONLY, type RunHead } from "./records";
import { admit } from "./requests";
import { between, RunReader, summaryOf } from "./run-reader";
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
    const id = await writeOnce<string>(receipts, request.request_id, ["runs.start", request], (receipt) =>
      this.create(supervisor, request, receipt),
    );
    supervisor.takeUp(id);
    return this.get(id);
  }

  async get(id: string): Promise<NetworkRun> {
    checkId(id, "networks.runs.get");
    const supervisor = await this.source();
    return this.view(supervisor, await this.headOf(supervisor, id));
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
    return this.viewOnce(supervisor, id, isReached, options.signal);
  }

  /** The whole run, and then each change to it, until it ends. `applyUpdate` puts them together. */
  async *updates(id: string, options: NetworkUpdatesOptions = {}): AsyncGenerator<NetworkRunUpdate, void, undefined> {
    checkId(id, "networks.runs.updates");
    checkRequest(updatesSchema, options, "networks.runs.updates");
    const supervisor = await this.source();
    const reader = new RunReader(id, supervisor.records.ofRun(id));
    for await (const head of this.heads(supervisor, id, options.signal)) {
      if (head.version > (options.after ?? 0)) yield await reader.read(head);
    }
  }

  /** Makes a process with `carriesOn: false` advance a run that it did not start. */
  async carryOn(id: string): Promise<void> {
    checkId(id, "networks.runs.carryOn");
    const supervisor = await this.source();
    supervisor.takeUp((await this.headOf(supervisor, id)).id);
  }

  /** Cancels every open step, and resolves when the run has ended. One that had ended is returned unchanged. */
  async stop(id: string, given: WriteOptions = {}): Promise<NetworkRun> {
    checkId(id, "networks.runs.stop");
    const { request_id } = admit("networks.runs.stop", given);
    const supervisor = await this.source();
    const { records, ledger } = supervisor;
    await writeOnce<true>(records.receipts(this.tenantId), request_id, ["runs.stop", id], async (receipt) => {
      const { status } = (await this.headOf(supervisor, id)).value.state;
      if (!hasNetworkRunEnded(status)) await records.write([records.stops.put(id, null)]);
      const plan = await records.ofRun(id).plan.get(ONLY);
      // Read last, to leave a busy driver the least time to get in between.
      const head = await this.headOf(supervisor, id);
      const { state } = head.value;
      if (!plan || state.halt || hasNetworkRunEnded(state.status))
        return (await records.write(receipt(true))) || undefined;
      const transition = advance(plan.value.circuit, state, [{ type: "stop" }], Date.now());
      return (await ledger.commit(head, transition, receipt(true))) && true;
    });
    supervisor.drive(id);
    // With no halt, it has been resumed since.
    const run = await this.viewOnce(supervisor, id, ({ status, halt }) => hasNetworkRunEnded(status) || !halt);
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
    await writeOnce<true>(
      supervisor.records.receipts(this.tenantId),
      request_id,
      ["runs.resume", id],
      async (receipt) => (await this.reopen(supervisor, id, receipt)) || undefined,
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
    await writeOnce<true>(records.receipts(this.tenantId), request_id, ["runs.delete", id], async (receipt) => {
      const head = await this.headOf(supervisor, id);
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
    return writeOnce(records.receipts(this.tenantId), request.request_id, ["runs.prune", request], async (receipt) => {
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

  private create(
    supervisor: Supervisor,
    request: StartNetworkRunRequest,
    receipt: Receipt<string>,
  ): Promise<string | undefined> {
    const { records, ledger, settings } = supervisor;
    const { tenantId } = this;
    const { network_id, expected_version } = request;
    return ledger.withActivity(tenantId, network_id, async ({ run_ids }, change) => {
      const network = (await records.networks(tenantId).get(network_id))?.value;
      if (!network) throw networkNotFound(network_id);
      if (expected_version && expected_version !== network.version) {
        throw versionConflict(network_id, expected_version, network.version);
      }
      refuseIfFull(network_id, network, run_ids);
      const run = await openRun(supervisor.engineOf(tenantId), tenantId, network, request, settings.limits);
      const isStored = await ledger.create(run, [change({ run_ids: [...run_ids, run.id] }), ...receipt(run.id)]);
      return isStored ? run.id : undefined;
    });
  }

  private async reopen(supervisor: Supervisor, id: string, receipt: Receipt<true>): Promise<boolean> {
    const { records, ledger } = supervisor;
    const head = await this.headOf(supervisor, id);
    const { state, network_id } = head.value;
    if (!hasNetworkRunEnded(state.status)) throw runNotEnded(id, "resumed");
    if (state.status === "completed") return records.write(receipt(true));
    const own = records.ofRun(id);
    const [plan, steps] = await Promise.all([own.plan.get(ONLY), between(own.steps, 0, state.steps)]);
    if (!plan) throw networkRunNotFound(id);
    return ledger.withActivity(this.tenantId, network_id, async ({ run_ids }, change) => {
      if (run_ids.includes(id)) throw runNotEnded(id, "resumed");
      refuseIfFull(network_id, (await records.networks(this.tenantId).get(network_id))?.value, run_ids);
      const resumed = resume(plan.value.circuit, state, steps, Date.now());
      return ledger.reopen(head, resumed, change({ run_ids: [...run_ids, id] }), receipt(true));
    });
  }

  private async viewOnce(
    supervisor: Supervisor,
    id: string,
    isReached: (state: MachineState) => boolean,
    signal?: AbortSignal,
  ): Promise<NetworkRun> {
    for await (const head of this.heads(supervisor, id, signal)) {
      if (isReached(head.value.state)) return this.view(supervisor, head);
    }
    throw networkRunNotFound(id);
  }

  /** Each new head of a run that this process sees, up to the last. */
  private async *heads(
    supervisor: Supervisor,
    id: string,
    signal?: AbortSignal,
  ): AsyncGenerator<PluginDocument<RunHead>> {
    let version = 0;
    for await (const _change of supervisor.watchers.changesOf(id, signal)) {
      const head = await this.headOf(supervisor, id).catch((error: unknown) => {
        // A wait may have been pending for a day, and must outlast a passing fault.
        if (version === 0 || !hasCode(error, "store_unavailable")) throw error;
      });
      if (!head || head.version === version) continue;
      version = head.version;
      yield head;
      if (hasNetworkRunEnded(head.value.state.status)) return;
    }
  }

  private async headOf({ records }: Supervisor, id: string): Promise<PluginDocument<RunHead>> {
    const head = await records.heads.get(id);
    if (!head || head.value.tenant_id !== this.tenantId) throw networkRunNotFound(id);
    return head;
  }

  private async view({ records }: Supervisor, head: PluginDocument<RunHead>): Promise<NetworkRun> {
    return applyUpdate(undefined, await new RunReader(head.id, records.ofRun(head.id)).read(head));
  }
}

function refuseIfFull(networkId: string, network: Network | undefined, runIds: readonly string[]): void {
  if (runIds.length < (network?.max_concurrent_runs ?? 1)) return;
  throw runInProgress(networkId, runIds, "Wait, or stop it, or raise the network's max_concurrent_runs.");
}
