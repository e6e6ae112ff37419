import type { PluginDocument } from "@fredica/core";
import type { MachineState } from "../machine/state";
import { applyUpdate, hasNetworkRunEnded, type NetworkRun } from "../model/network-run";
import { hasCode, networkRunNotFound } from "./errors";
import type { RunHead } from "./records";
import { RunReader } from "./run-reader";
import type { Supervisor } from "./supervisor";

/** One run as one tenant may see it, now or as it changes. */
export class RunLookout {
  constructor(
    private readonly supervisor: Supervisor,
    private readonly tenantId: string | null,
    private readonly id: string,
  ) {}

  async head(): Promise<PluginDocument<RunHead>> {
    const head = await this.supervisor.records.heads.get(this.id);
    if (!head || head.value.tenant_id !== this.tenantId) throw networkRunNotFound(this.id);
    return head;
  }

  /** Each new head that this process sees, up to the last. */
  async *heads(signal?: AbortSignal): AsyncGenerator<PluginDocument<RunHead>> {
    let version = 0;
    for await (const _change of this.supervisor.watchers.changesOf(this.id, signal)) {
      const head = await this.head().catch((error: unknown) => {
        // A wait may have been pending for a day, and must outlast a passing fault.
        if (version === 0 || !hasCode(error, "store_unavailable")) throw error;
      });
      if (!head || head.version === version) continue;
      version = head.version;
      yield head;
      if (hasNetworkRunEnded(head.value.state.status)) return;
    }
  }

  async view(head: PluginDocument<RunHead>): Promise<NetworkRun> {
    return applyUpdate(undefined, await new RunReader(this.id, this.supervisor.records.ofRun(this.id)).read(head));
  }

  async viewOnce(isReached: (state: MachineState) => boolean, signal?: AbortSignal): Promise<NetworkRun> {
    for await (const head of this.heads(signal)) if (isReached(head.value.state)) return this.view(head);
    throw networkRunNotFound(this.id);
  }
}
