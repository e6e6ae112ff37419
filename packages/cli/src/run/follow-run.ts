import { hasEnded, type RunEvent, type RunSummary } from "@fredica/core";
import { EXIT } from "../exit-codes";
import type { WorkOptions } from "../host/host-options";
import type { Host } from "../host/open-engine";
import { stateOf } from "../host/run-owners";
import { commandLine } from "../terminal/command-line";
import { canPrompt } from "../terminal/prompt";
import { printJson, printResult, tell } from "../terminal/streams";
import { Attendant, type Manner } from "./attendant";
import { Interruption } from "./interruption";
import { warnIfNoWorker } from "./no-worker";
import { reportRun } from "./outcome";

export interface FollowOptions extends WorkOptions {
  wait?: boolean;
  detach?: boolean;
  untilWaiting?: boolean;
}

interface Following extends Pick<Manner, "shownUpTo"> {
  /** Ctrl-C ends only the watching. */
  isOnlyWatching?: boolean;
}

/** Shows the progress and the end of the run that `begin` gives, and gives the exit code. */
export async function followRun(
  host: Host,
  begin: () => Promise<{ id: string }>,
  options: FollowOptions,
  { shownUpTo, isOnlyWatching }: Following = {},
): Promise<number> {
  const { runs } = host.engine;
  // From before the start, so that no signal leaves a run behind with nothing said.
  const interruption = new Interruption();
  const earlyProgress = new Map<string, RunEvent>();
  const stopCollecting = host.engine.on("event", (event) => {
    if (event.type === "node.progress") earlyProgress.set(event.node_id, event);
  });
  try {
    const { id } = await begin();
    if (!host.own) await warnIfUnattended(host, id, options);
    const { definition } = await runs.definitions(id);
    const atApproval = options.wait || isOnlyWatching ? "stay" : canPrompt() && !options.json ? "ask" : "leave";
    const attendant = new Attendant(host, id, definition, {
      atApproval,
      shownUpTo,
      leavesTimers: options.untilWaiting,
    });

    const attending = attendant.attend(earlyProgress);
    stopCollecting();
    const interrupted = interruption.requested.then(async () => {
      if (isOnlyWatching) attendant.stopWatching();
      // An open approval is kept: nothing is running that a cancel would stop.
      else if (!attendant.isAtApproval || !(await attendant.leave())) await runs.cancel(id);
      await attending;
    });
    await Promise.race([attending, interrupted]).finally(() => attendant.stopWatching());

    await host.own?.release();
    const run = await runs.get(id);
    await reportRun(host.engine, run, definition, { ...options, told: attendant.told });
    if (run.status === "completed") return EXIT.ok;
    return interruption.exitCode ?? (hasEnded(run.status) ? EXIT.failed : EXIT.waiting);
  } finally {
    // Tasks that are being aborted get their time before a signal can end the process again.
    await host.engine.stop();
    interruption.close();
  }
}

/** Ends a command that leaves its run to a worker. */
export async function leaveToWorkers(host: Host, run: RunSummary, options: FollowOptions): Promise<number> {
  await warnIfUnattended(host, run.id, options);
  if (options.json) printJson(run);
  else printResult(run.id);
  tell(`To watch it: ${commandLine(options, "runs", "follow", run.id)}`);
  return EXIT.ok;
}

export async function warnIfUnattended(host: Host, id: string, options: WorkOptions): Promise<void> {
  const [[head], owner] = [await host.store.readRunHeads([id]), await host.owners.find(id)];
  if (head && !hasEnded(head.status) && !(owner && stateOf(owner) === "alive")) await warnIfNoWorker(host, options);
}
