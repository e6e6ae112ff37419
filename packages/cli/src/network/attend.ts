import type { EngineApi } from "@fredica/core";
import { applyUpdate, hasNetworkRunEnded, type NetworkRun, type NetworkStep, type Networks } from "@fredica/network";
import { EXIT } from "../exit-codes";
import type { WorkOptions } from "../host/host-options";
import { openApprovals } from "../run/approvals";
import { askApproval } from "../run/ask-approval";
import type { Interruption } from "../run/interruption";
import { tellNextSteps } from "../run/outcome";
import { commandLine } from "../terminal/command-line";
import { counted } from "../terminal/counted";
import { withFix } from "../terminal/fixes";
import { formatSpan } from "../terminal/node-lines";
import { printableLine } from "../terminal/printable";
import { canPrompt } from "../terminal/prompt";
import { tellError } from "../terminal/report-error";
import { colors, printJson, tell } from "../terminal/streams";
import { printValue } from "../terminal/yaml-output";
import { noteOn } from "./run-records";

export interface AttendOptions extends WorkOptions {
  wait?: boolean;
}

interface Parts {
  engine: EngineApi;
  networks: Networks;
  interruption: Interruption;
  onStep(step: NetworkStep): void;
}

/** The library tells a host which option to raise. These tell the user which flag. */
const FLAGS = {
  "limits.steps": "--max-steps",
  "limits.elementSteps": "--max-element-steps",
  "limits.timeoutMs": "--timeout",
};

/** Shows a run's steps as they end, and then its replies. Gives the exit code. Ctrl-C stops the run, unless it waits. */
export async function attend(parts: Parts, id: string, options: AttendOptions): Promise<number> {
  const { engine, networks, interruption, onStep } = parts;
  const leaving = new AbortController();
  void interruption.requested.then(() => leaving.abort());
  const shown = new Set<number>();
  const show = ({ steps }: Pick<NetworkRun, "steps">): void => {
    for (const step of steps) {
      onStep(step);
      if (step.completed_at !== null && !shown.has(step.seq)) tell(lineOf(step));
      if (step.completed_at !== null) shown.add(step.seq);
    }
  };

  let run = await networks.runs.get(id);
  try {
    for await (const update of networks.runs.updates(id, { signal: leaving.signal })) {
      run = applyUpdate(run, update);
      show(update);
      if (run.status === "waiting" && !options.wait && !(await answerAll(engine, run, options, leaving.signal))) break;
    }
  } catch (error) {
    if (!leaving.signal.aborted) throw error;
  }
  if (leaving.signal.aborted && run.status === "running") run = await networks.runs.stop(id);
  show(run);
  await report(engine, run, options);
  if (run.status === "completed") return EXIT.ok;
  return interruption.exitCode ?? (hasNetworkRunEnded(run.status) ? EXIT.failed : EXIT.waiting);
}

/** False if an approval is left open. */
async function answerAll(
  engine: EngineApi,
  run: NetworkRun,
  { json }: AttendOptions,
  signal: AbortSignal,
): Promise<boolean> {
  const stepRuns = await Promise.all(waitingRunIds(run).map((id) => engine.runs.get(id)));
  // One was answered while no process was here, so there is work to do first.
  if (stepRuns.some(({ status }) => status !== "waiting")) return true;
  for (const stepRun of stepRuns) {
    for (const approval of await openApprovals(engine, stepRun)) {
      if (json || !canPrompt() || !(await askApproval(engine, stepRun.id, approval, signal))) return false;
    }
  }
  return true;
}

function waitingRunIds({ steps }: NetworkRun): string[] {
  return steps.flatMap(({ status, run_id }) => (status === "waiting" && run_id ? run_id : []));
}

function lineOf(step: NetworkStep): string {
  const { seq, status, element_id, created_at, completed_at } = step;
  const mark = status === "completed" ? colors.green("✔") : status === "failed" ? colors.red("✖") : colors.yellow("■");
  const note = status === "cancelled" ? status : noteOn(step);
  const facts = [formatSpan(created_at, completed_at), note].filter(Boolean).join(", ");
  return `${mark} ${seq} ${printableLine(element_id)} ${colors.dim(printableLine(`(${facts})`))}`;
}

async function report(engine: EngineApi, run: NetworkRun, options: AttendOptions): Promise<void> {
  const { id, status, error, created_at, completed_at, step_count } = run;
  if (status === "completed") {
    const took = `${counted(step_count, "step")} in ${formatSpan(created_at, completed_at)}`;
    tell(colors.green(run.dry_run ? `Dry run completed: ${took}.` : `Completed: ${took}.`));
  } else if (error) {
    const failed = run.steps[(error.step ?? 0) - 1];
    const message = error.message.replace(/limits\.\w+(?=\.$)/, (limit) =>
      failed ? limit : (Reflect.get(FLAGS, limit) ?? limit),
    );
    tellError(withFix({ code: failed?.error?.code ?? error.code, message }).message);
    if (failed?.run_id) tell(`To see that step: ${commandLine(options, "runs", "show", failed.run_id)}`);
  } else {
    tell(
      `${colors.yellow(status === "stopped" ? "Stopped." : "The run is waiting.")} ${colors.dim(`(network run ${id})`)}`,
    );
  }
  if (status === "failed" || status === "stopped")
    tell(`To go on from there: ${commandLine(options, "networks", "resume", id)}`);
  if (options.json) printJson(run);
  else if (run.outputs.length > 0) printValue(run.outputs);
  if (status !== "waiting") return;
  for (const stepRun of waitingRunIds(run)) await tellNextSteps(engine, await engine.runs.get(stepRun), options);
  tell(`Then, unless a worker is running: ${commandLine(options, "networks", "resume", id)}`);
}
