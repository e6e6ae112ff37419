import type { WorkflowEngine } from "@fredica/core";
import {
  hasNetworkRunEnded,
  type NetworkProblem,
  type NetworkRun,
  type NetworkStep,
  type Networks,
} from "@fredica/network";
import { EXIT } from "../exit-codes";
import { withEngine, withHost, withRecords } from "../host/open-engine";
import { hasCode } from "../refusal";
import { type InputOptions, readInputs } from "../run/inputs";
import { Interruption } from "../run/interruption";
import { warnIfNoWorker } from "../run/no-worker";
import { commandLine } from "../terminal/command-line";
import { printJson, printResult, tell } from "../terminal/streams";
import { isFileName } from "../workflow-file/find-workflow";
import { InvalidFile } from "../workflow-file/source-text";
import { type AttendOptions, attend } from "./attend";
import { importNetwork, type NetworkFile, readNetworkFile } from "./network-file";
import { runIdOf, withNetworks } from "./open-networks";

interface RunOptions extends AttendOptions, InputOptions {
  entry?: string;
  dryRun?: boolean;
  execute?: boolean;
  maxSteps?: number;
  maxElementSteps?: number;
  timeout?: number;
  detach?: boolean;
}

export async function run(network: string, options: RunOptions): Promise<number> {
  const source = isFileName(network) ? await readNetworkFile(network) : undefined;
  const limits = { steps: options.maxSteps, elementSteps: options.maxElementSteps, timeoutMs: options.timeout };
  const begin = (engine: WorkflowEngine): Promise<NetworkRun> =>
    withNetworks(engine, (networks) => start(engine, networks, source ?? network, options), limits);
  if (options.detach) {
    return withHost(options, { kind: "dispatcher" }, async (host) => {
      const started = await begin(host.engine);
      if (options.json) printJson(started);
      else printResult(started.id);
      await warnIfNoWorker(host, options);
      return EXIT.ok;
    });
  }
  return carryOn(await withEngine(options, begin), options);
}

export async function resume(reference: string, options: AttendOptions): Promise<number> {
  const find = async (networks: Networks): Promise<NetworkRun> => networks.runs.get(await runIdOf(networks, reference));
  const found = await withRecords(options, (engine) => withNetworks(engine, find));
  return carryOn(found, options, hasNetworkRunEnded(found.status));
}

/** Works on this run's steps and no others. They are ordinary runs, so after a kill any worker can go on with them. */
function carryOn(run: NetworkRun, options: AttendOptions, reopens = false): Promise<number> {
  const stepRuns = new Set(run.steps.map(({ run_id }) => run_id));
  const takes = (runId: string): boolean => stepRuns.has(runId);
  const interruption = new Interruption();
  return withHost(options, { kind: "worker", firesSchedules: false, takes }, ({ engine }) =>
    withNetworks(engine, async (networks) => {
      engine.on("event", ({ type, run_id }) => type === "run.started" && stepRuns.add(run_id));
      await (reopens ? networks.runs.resume(run.id) : networks.runs.carryOn(run.id));
      const onStep = ({ run_id }: NetworkStep): unknown => stepRuns.add(run_id);
      return attend({ engine, networks, interruption, onStep }, run.id, options);
    }),
  ).finally(() => interruption.close());
}

async function start(
  engine: WorkflowEngine,
  networks: Networks,
  source: NetworkFile | string,
  options: RunOptions,
): Promise<NetworkRun> {
  const network =
    typeof source === "string" ? await networks.get(source) : await importNetwork(engine, networks, source);
  const entry = network.entries.find(({ id, enabled }) => (options.entry ? id === options.entry : enabled !== false));
  const { contracts } = await networks.validate(network);
  const contract = contracts.find(({ workflow_def_id }) => workflow_def_id === entry?.workflow_def_id);
  try {
    return await networks.runs.start({
      network_id: network.id,
      expected_version: network.version,
      entry_id: options.entry,
      inputs: await readInputs(options, contract),
      dry_run: options.dryRun,
      execute: options.execute,
    });
  } catch (error) {
    const { details } = error as { details: { errors: NetworkProblem[]; run_ids: string[] } };
    if (typeof source !== "string" && hasCode(error, "invalid_network")) {
      throw new InvalidFile(source.file.locate(details.errors), "invalid_network");
    }
    if (hasCode(error, "network_run_in_progress")) {
      tell(`To carry that run on: ${commandLine(options, "networks", "resume", details.run_ids[0] as string)}`);
      tell(`To stop it:           ${commandLine(options, "networks", "stop", details.run_ids[0] as string)}`);
    }
    throw error;
  }
}
