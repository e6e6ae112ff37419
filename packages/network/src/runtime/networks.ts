import { FredicaError, type Page } from "@fredica/core";
import { checkId } from "@fredica/core/internal";
import { uuidv7 } from "uuidv7";
import { NetworkGraph } from "../model/graph";
import {
  contentOf,
  type Network,
  type NetworkContent,
  type NetworkInput,
  type NetworkStamp,
  type NetworkSummary,
} from "../model/network";
import type { NetworkValidation } from "../model/problems";
import {
  type DeleteNetworkOptions,
  type NetworkQuery,
  networkRequestSchemas,
  type SaveNetworkRequest,
} from "../model/requests";
import { networkError, networkNotFound, networksStopped, runInProgress, versionConflict } from "./errors";
import { NetworkRuns } from "./network-runs";
import { type NetworkLimits, type NetworksOptions, settle } from "./options";
import { writeNoted } from "./receipts";
import { admit } from "./requests";
import { Supervisor } from "./supervisor";
import { survey } from "./survey";

/** What networks offer to the host and to each tenant alike. */
export class NetworksApi {
  readonly runs: NetworkRuns;

  /** @internal */
  constructor(
    private readonly source: () => Promise<Supervisor>,
    /** Null for the host itself. */
    readonly tenantId: string | null,
  ) {
    this.runs = new NetworkRuns(source, tenantId);
  }

  /** Stores the next version, broken or not. `expected_version` is 0 for a new network. */
  async save(given: SaveNetworkRequest): Promise<Network> {
    const request = admit("networks.save", given);
    const { records, ledger, settings } = await this.source();
    const content = withinLimits(contentOf(request), settings.limits);
    const { request_id, expected_version } = request;
    if (!request.id && expected_version > 0) {
      throw new FredicaError("invalid_request", "networks.save: id is required, unless expected_version is 0.");
    }
    const id = request.id ?? uuidv7();
    const networks = records.networks(this.tenantId);
    const body = ["save", request.id, expected_version, content];
    const stamp = await writeNoted<NetworkStamp>(records.receipts(this.tenantId), request_id, body, (receipt) =>
      ledger.withActivity(this.tenantId, id, async ({ deleted_at_version }, change) => {
        const stored = await networks.get(id);
        if (!stored && expected_version > 0) throw networkNotFound(id);
        const current = stored?.value;
        if (current && current.version !== expected_version)
          throw versionConflict(id, expected_version, current.version);
        const now = Date.now() / 1000;
        // Going on from a deleted network's version keeps a stale editor from overwriting a new one of that id.
        const version = (current?.version ?? deleted_at_version) + 1;
        const stamp = { id, version, created_at: current?.created_at ?? now, updated_at: now };
        const changes = [networks.put(id, { ...stamp, ...content }, stored?.version), change({}), ...receipt(stamp)];
        return (await records.write(changes)) ? stamp : undefined;
      }),
    );
    return { ...stamp, ...content };
  }

  async get(id: string): Promise<Network> {
    checkId(id, "networks.get");
    const stored = await (await this.source()).records.networks(this.tenantId).get(id);
    if (!stored) throw networkNotFound(id);
    return stored.value;
  }

  /** By id, without their elements. */
  async list(given: NetworkQuery = {}): Promise<Page<NetworkSummary>> {
    const query = admit("networks.list", given);
    const { items, next_cursor } = await (await this.source()).records.networks(this.tenantId).page(query);
    const summaries = items.map(({ value: { id, name, description, version, created_at, updated_at } }) => ({
      id,
      name,
      ...(description !== undefined && { description }),
      version,
      created_at,
      updated_at,
    }));
    return { items: summaries, next_cursor };
  }

  /** Every problem at once, against the workflows as they are now, and which entries could be started. */
  async validate(given: NetworkInput): Promise<NetworkValidation> {
    const network = admit("networks.validate", given);
    const supervisor = await this.source();
    const content = withinLimits(contentOf(network), supervisor.settings.limits);
    return (await survey(supervisor.engineOf(this.tenantId), content, new NetworkGraph(content).elements)).validation;
  }

  /** Refused while it has a run in progress. Its workflows and its ended runs stay. */
  async delete(id: string, given: DeleteNetworkOptions = {}): Promise<void> {
    checkId(id, "networks.delete");
    const { request_id, expected_version } = admit("networks.delete", given);
    const { records, ledger } = await this.source();
    const networks = records.networks(this.tenantId);
    await writeNoted<true>(records.receipts(this.tenantId), request_id, ["delete", id, expected_version], (receipt) =>
      ledger.withActivity(this.tenantId, id, async ({ run_ids }, change) => {
        const stored = await networks.get(id);
        if (!stored) throw networkNotFound(id);
        const { version } = stored.value;
        if (expected_version && expected_version !== version) throw versionConflict(id, expected_version, version);
        if (run_ids.length > 0) throw runInProgress(id, run_ids, "Wait, or stop it, and then delete the network.");
        const changes = [
          networks.remove(id, stored.version),
          change({ deleted_at_version: version }),
          ...receipt(true),
        ];
        return (await records.write(changes)) || undefined;
      }),
    );
  }
}

/** Saves networks, starts their runs and advances them. Any number of processes may do so over one store. */
export class Networks extends NetworksApi {
  /** For an adapter that is handed this object, and does not itself load this package. */
  readonly requestSchemas = networkRequestSchemas;
  private readonly supervisor: Supervisor;
  private starting: Promise<void> | undefined = undefined;
  private stopping: Promise<void> | undefined = undefined;

  constructor(options: NetworksOptions) {
    const supervisor = new Supervisor(settle(options));
    super(() => this.started(), null);
    this.supervisor = supervisor;
  }

  /** Carries on with the runs in the store. Start the engine first. If this fails, it can be called again. */
  async start(): Promise<void> {
    if (this.stopping) throw networksStopped();
    this.starting ??= this.supervisor.start().catch((error: unknown) => {
      this.starting = undefined;
      throw error;
    });
    await this.starting;
  }

  /** Advances nothing more, and rejects pending waits. Runs are not stopped: the next process carries them on. */
  async stop(): Promise<void> {
    this.stopping ??= this.supervisor.stop();
    await this.stopping;
  }

  /** The same API, confined to one customer's networks and runs, whose steps run as that tenant. */
  forTenant(id: string): NetworksApi {
    checkId(id, "networks.forTenant");
    if (!this.supervisor.settings.engine.forTenant) {
      throw new FredicaError("invalid_request", "networks.forTenant: give Networks the engine itself, not a tenant's.");
    }
    return new NetworksApi(() => this.started(), id);
  }

  private async started(): Promise<Supervisor> {
    if (this.stopping) throw networksStopped();
    if (!this.starting) {
      throw networkError(
        "networks_not_started",
        "Networks have not been started. Call `await networks.start()` first.",
      );
    }
    await this.starting;
    return this.supervisor;
  }
}

function withinLimits(content: NetworkContent, { elements: max }: NetworkLimits): NetworkContent {
  const count = content.entries.length + content.points.length + content.links.length;
  if (count <= max) return content;
  const message = `The network has ${count} entries, points and links, past limits.elements (${max}). Make it smaller, or raise that limit.`;
  throw new FredicaError("limit_exceeded", message, { limit: "elements", max });
}
