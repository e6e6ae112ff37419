import { checkRequest, FredicaError, type Page, type PluginDocument, quote, type WriteOptions } from "@fredica/core";
import * as z from "zod";
import { advance } from "../machine/machine";
import {
  applyUpdate,
  hasNetworkRunEnded,
  type NetworkRun,
  type NetworkRunStatus,
  type NetworkRunSummary,
  type NetworkRunUpdate,
} from "../model/network-run";
import {
  type NetworkRunQuery,
  networkRequestSchemas,
  type PruneNetworkRunsRequest,
  type StartNetworkRunRequest,
} from "../model/requests";
import { hasCode, networkNotFound, networkRunNotFound, runInProgress, versionConflict } from "./errors";
import { openRun } from "./opening";
import { forgetReceipts, type Receipt, writeOnce } from "./receipts";
import { ONLY, type RunHead } from "./records";
import { admit, checkId } from "./requests";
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
    const isReached = (status: NetworkRunStatus): boolean => hasNetworkRunEnded(status) || status === options.until;
    for await (const head of this.heads(supervisor, id, options.signal)) {
      if (isReached(head.value.state.status)) return this.view(supervisor, head);
    }
    throw networkRunNotFound(id);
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
    const run = await this.wait(id);
    await records.write([records.stops.remove(id)]);
    return run;
  }

  /** Removes a run that has ended. The runs of its steps stay. */
  async delete(id: string, given: WriteOptions = {}): Promise<void> {
    checkId(id, "networks.runs.delete");
    const { request_id } = admit("networks.runs.delete", given);
    const supervisor = await this.source();
    const { records, ledger } = supervisor;
    await writeOnce<true>(records.receipts(this.tenantId), request_id, ["runs.delete", id], async (receipt) => {
      const head = await this.headOf(supervisor, id);
      if (hasNetworkRunEnded(head.value.state.status)) return (await ledger.delete(head, receipt(true))) || undefined;
      const message = `The network run ${quote(id)} cannot be deleted until it ends. Wait for it, or stop it.`;
      throw new FredicaError("run_not_ended", message, { id });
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
      if (run_ids.length >= (network.max_concurrent_runs ?? 1)) {
        throw runInProgress(network_id, run_ids, "Wait, or stop it, or raise the network's max_concurrent_runs.");
      }
      const run = await openRun(supervisor.engineOf(tenantId), tenantId, network, request, settings.limits);
      const isStored = await ledger.create(run, [change({ run_ids: [...run_ids, run.id] }), ...receipt(run.id)]);
      return isStored ? run.id : undefined;
    });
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
