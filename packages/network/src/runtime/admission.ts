// Lets a run in among those that its network has in progress. Each attempt gives nothing if another write got there first.
import type { PluginDocument } from "@fredica/core";
import { resume } from "../machine/machine";
import type { Network } from "../model/network";
import { hasNetworkRunEnded } from "../model/network-run";
import type { StartNetworkRunRequest } from "../model/requests";
import { networkNotFound, networkRunNotFound, runInProgress, runNotEnded, versionConflict } from "./errors";
import { openRun } from "./opening";
import type { Receipt } from "./receipts";
import { ONLY, type RunHead } from "./records";
import { between } from "./run-reader";
import type { Supervisor } from "./supervisor";

export function createRun(
  supervisor: Supervisor,
  tenantId: string | null,
  request: StartNetworkRunRequest,
  receipt: Receipt<string>,
): Promise<string | undefined> {
  const { records, ledger, settings } = supervisor;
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

export async function reopenRun(
  supervisor: Supervisor,
  head: PluginDocument<RunHead>,
  receipt: Receipt<true>,
): Promise<boolean> {
  const { records, ledger } = supervisor;
  const { id } = head;
  const { state, network_id, tenant_id } = head.value;
  if (!hasNetworkRunEnded(state.status)) throw runNotEnded(id, "resumed");
  if (state.status === "completed") return records.write(receipt(true));
  const own = records.ofRun(id);
  const [plan, steps] = await Promise.all([own.plan.get(ONLY), between(own.steps, 0, state.steps)]);
  if (!plan) throw networkRunNotFound(id);
  return ledger.withActivity(tenant_id, network_id, async ({ run_ids }, change) => {
    if (run_ids.includes(id)) throw runNotEnded(id, "resumed");
    refuseIfFull(network_id, (await records.networks(tenant_id).get(network_id))?.value, run_ids);
    const resumed = resume(plan.value.circuit, state, steps, Date.now());
    return ledger.reopen(head, resumed, change({ run_ids: [...run_ids, id] }), receipt(true));
  });
}

function refuseIfFull(networkId: string, network: Network | undefined, runIds: readonly string[]): void {
  if (runIds.length < (network?.max_concurrent_runs ?? 1)) return;
  throw runInProgress(networkId, runIds, "Wait, or stop it, or raise the network's max_concurrent_runs.");
}
