import { Networks } from "@fredica/network";
import type { WorkOptions } from "../host/host-options";
import { type Host, withHost } from "../host/open-engine";
import { currentWorkplace } from "../host/workplace";
import { Interruption } from "../run/interruption";
import { printableLine } from "../terminal/printable";
import { tell } from "../terminal/streams";
import { LeftRuns } from "./left-runs";
import { RunLog } from "./run-log";
import { watchForStrandedTasks } from "./stranded-tasks";

const DEFAULT_GRACE_MS = 10_000;

export interface WorkerOptions extends WorkOptions {
  only?: string;
  grace?: number;
}

export interface Worker extends Host {
  networks: Networks;
  /** Its `requested` resolves at Ctrl-C or SIGTERM. */
  interruption: Interruption;
}

/** Takes tasks, fires schedules and steps networks until `work` is over, and then lets running tasks finish. */
export function runWorker<Result>(options: WorkerOptions, work: (worker: Worker) => Promise<Result>): Promise<Result> {
  const { grace: graceMs = DEFAULT_GRACE_MS } = options;
  const only = options.only?.match(/[^\s,]+/g) ?? undefined;
  // From before the engine starts, as it takes tasks at once.
  const interruption = new Interruption();
  return withHost(options, { kind: "worker", only }, async (host) => {
    const { engine } = host;
    const log = new RunLog(engine, options.json === true);
    const networks = new Networks({ engine });
    await networks.start();
    const leftRuns = only || options.concurrency === 0 ? undefined : new LeftRuns(host, log);
    const stopWatching = watchForStrandedTasks(host.store, log);
    try {
      if (!options.json) await tellSetting(host, options);
      const result = await work({ ...host, networks, interruption });
      if (!options.json) tell("Stopping, once the running tasks have finished.");
      return result;
    } finally {
      await Promise.all([stopWatching(), networks.stop()]);
      await Promise.all([leftRuns?.stop(graceMs), engine.stop({ graceMs })]);
    }
  }).finally(() => interruption.close());
}

async function tellSetting({ engine }: Host, options: WorkerOptions): Promise<void> {
  const { config } = currentWorkplace(options);
  if (config) tell(printableLine(`Using ${config}. An edit to it takes a restart.`));
  const { items } = await engine.runs.list({ status: "running", limit: 1 });
  if (items.length > 0) tell("Runs are under way. If their worker was killed, they go on when its lease runs out.");
}
