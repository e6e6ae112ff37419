import { compileJsonSchema, type EngineApi, FredicaError, type JsonObject } from "@fredica/core";
import { didYouMean, quote } from "@fredica/core/internal";
import { uuidv7 } from "uuidv7";
import { firstState } from "../machine/machine";
import { circuitOf, type RunLimits } from "../machine/state";
import type { Contract } from "../model/contract";
import { type Element, NetworkGraph, reachableFrom } from "../model/graph";
import { NETWORK_OUTPUTS, wantsReplies } from "../model/messages";
import type { Network } from "../model/network";
import type { StartNetworkRunRequest } from "../model/requests";
import { networkError } from "./errors";
import type { NewRun } from "./ledger";
import type { PinnedWorkflow, RunPlan } from "./records";
import { type Pinned, survey } from "./survey";

const PROBLEMS_IN_MESSAGE = 5;

/** Checks and pins all that the entry reaches, and makes the run that is to be stored. */
export async function openRun(
  engine: EngineApi,
  tenantId: string | null,
  network: Network,
  request: StartNetworkRunRequest,
  limits: RunLimits,
): Promise<NewRun> {
  const entry = chooseEntry(network, request.entry_id);
  const reached = reachableFrom(entry);
  const { validation, pinned } = await survey(engine, network, reached, entry.id);
  const { errors } = validation;
  if (errors.length > 0) {
    const shown = errors.slice(0, PROBLEMS_IN_MESSAGE).map(({ message }) => message);
    const more = errors.length > shown.length ? ` There are ${errors.length - shown.length} more problems.` : "";
    const message = `The network ${quote(network.name)} cannot start from ${quote(entry.id)}. ${shown.join(" ")}${more}`;
    throw networkError("invalid_network", message, { errors });
  }
  const dry_run = request.dry_run ?? false;
  const execute = request.execute ?? false;
  if (dry_run ? execute : request.mocks) {
    const message = dry_run ? "dry_run and execute cannot both be true." : "mocks are used only with dry_run: true.";
    throw new FredicaError("invalid_request", `networks.runs.start: ${message}`);
  }
  if (!dry_run && !execute) refuseGuarded(validation.contracts);

  const ids = [...new Set(reached.map(({ workflowId }) => workflowId as string))];
  const mocks = mocksOf(request, ids);
  const workflows = ids.map((id): PinnedWorkflow => {
    const { appetite, pins } = pinned.get(id) as Pinned;
    return { id, pins, ...appetite, mocks: mocks.get(id) };
  });
  const inputs = await admitInputs(pinned.get(entry.workflowId as string) as Pinned, entry, request);

  const now = Date.now();
  const plan: RunPlan = {
    circuit: circuitOf(reached, limits),
    workflows,
    workflowOf: reached.map(({ workflowId }) => ids.indexOf(workflowId as string)),
    options: { business_date: new Date(now).toISOString().slice(0, 10), dry_run, execute },
  };
  const head = {
    tenant_id: tenantId,
    network_id: network.id,
    network_version: network.version,
    entry_id: entry.id,
    dry_run,
    created_at: now / 1000,
    state: firstState(plan.circuit, now),
  };
  return { id: uuidv7(), head, plan, network, inputs };
}

function chooseEntry(network: Network, id: string | null | undefined): Element {
  const { entries } = new NetworkGraph(network);
  const enabled = entries.filter(({ index }) => network.entries[index]?.enabled !== false);
  const entry = id ? entries.find((it) => it.id === id) : enabled.length === 1 ? enabled[0] : undefined;
  if (entry && enabled.includes(entry)) return entry;

  const ids = enabled.map((it) => it.id);
  const choice =
    ids.length > 0 ? ` Its enabled entries are ${ids.map(quote).join(", ")}.` : " It has no enabled entry.";
  let problem = "needs an entry_id to start from.";
  if (id) problem = entry ? `has its entry ${quote(id)} disabled.` : `has no entry ${quote(id)}.`;
  const hint = (id && !entry && didYouMean(id, ids)) || choice;
  const message = `The network ${quote(network.name)} ${problem}${hint}`;
  throw networkError("network_run_entry_invalid", message, { entry_id: id ?? null, entry_ids: ids });
}

/** Now, and not when the step is reached with half the work done. */
function refuseGuarded(contracts: readonly Contract[]): void {
  const ids = contracts.filter(({ guarded }) => guarded).map(({ workflow_def_id }) => workflow_def_id);
  if (ids.length === 0) return;
  const message = `This network run may reach guarded workflows (${ids.map(quote).join(", ")}). Start it with execute: true, or with dry_run: true to try it.`;
  throw new FredicaError("execute_required", message, { workflow_def_ids: ids });
}

function mocksOf(request: StartNetworkRunRequest, workflowIds: readonly string[]): Map<string, object> {
  const mocks = new Map(Object.entries(request.mocks ?? {}));
  for (const id of mocks.keys()) {
    if (workflowIds.includes(id)) continue;
    const message = `mocks has the key ${quote(id)}, which is not the id of a workflow that the entry reaches.`;
    throw new FredicaError("invalid_request", message + didYouMean(id, workflowIds));
  }
  return mocks;
}

async function admitInputs(
  { contract, appetite }: Pinned,
  entry: Element,
  request: StartNetworkRunRequest,
): Promise<JsonObject> {
  const { input_schema } = contract;
  const given = (request.inputs ?? {}) as JsonObject;
  const inputs = wantsReplies(appetite) ? { ...given, [NETWORK_OUTPUTS]: [] } : given;
  if (input_schema === null) return inputs;
  const filled = structuredClone(inputs);
  const errors = (await compileJsonSchema(input_schema, { applyDefaults: true }))(filled);
  if (errors.length === 0) return filled;
  const problems = errors.map(({ message }) => message.replace(/\.$/, "")).join("; ");
  throw new FredicaError("invalid_inputs", `The inputs do not fit the entry ${quote(entry.id)}: ${problems}.`, {
    errors,
  });
}
