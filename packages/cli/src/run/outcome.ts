import type { Definition, EngineApi, Run } from "@fredica/core";
import { verdictFieldOf } from "@fredica/core/internal";
import type { HostOptions } from "../host/host-options";
import { commandLine } from "../terminal/command-line";
import { withFix } from "../terminal/fixes";
import { formatSpan, SIMULATIONS } from "../terminal/node-lines";
import { printableLine } from "../terminal/printable";
import { tellError } from "../terminal/report-error";
import { colors, printJson, tell } from "../terminal/streams";
import { printValue } from "../terminal/yaml-output";
import { type Approval, canReject, openApprovals, requiredFieldsOf } from "./approvals";
import { tellQuestion } from "./ask-approval";
import { isPipeline, lacksItsVideo, pipelineAdvice } from "./built-in";
import { nameOfEffect, uncertainEffects } from "./uncertain-effects";

const MOST_HINTS = 5;

interface ReportOptions extends HostOptions {
  /** The approvals whose questions the user has just seen. */
  told?: ReadonlySet<string>;
}

/** Says how a run stands and what to do next on stderr, and prints its results on stdout. */
export async function reportRun(
  engine: EngineApi,
  run: Run,
  definition: Definition,
  options: ReportOptions,
): Promise<void> {
  tellStatus(run);
  if (options.json) printJson(run);
  else if (run.dry_run) printValue(rehearsalOf(run));
  else if (run.status === "completed") printValue(run.output ?? run.context);
  if (isPipeline(definition)) for (const line of pipelineAdvice(run)) tell(line);
  await tellNextSteps(engine, run, options);
}

function tellStatus({ status, error, id, dry_run, created_at, completed_at }: Run): void {
  if (status === "completed") {
    const took = formatSpan(created_at, completed_at);
    tell(
      colors.green(
        dry_run ? `Dry run completed in ${took}. No task with effects was called.` : `Completed in ${took}.`,
      ),
    );
  } else if (status === "failed" && error) {
    tellError(`${error.origin ?? error.node_id ?? "The output"} failed: ${withFix(error).message}`);
  } else {
    const words = status === "cancelled" ? "Cancelled." : `The run is ${status}.`;
    tell(`${colors.yellow(words)} ${colors.dim(`(run ${id})`)}`);
  }
}

/** The path that a dry run took, and what each task would have been given. */
function rehearsalOf({ nodes, output }: Run): object {
  const steps = nodes.map(({ node_def_id, status, task_id, payload, result, simulated, error }) => [
    node_def_id,
    status === "skipped"
      ? status
      : {
          ...((task_id !== null || payload !== null) && { payload }),
          ...(status === "completed" ? { result } : { status, error: error?.message }),
          ...(simulated && { result_is: SIMULATIONS[simulated] }),
        },
  ]);
  return { nodes: new Map(steps as [string, unknown][]), ...(output !== null && { output }) };
}

export async function tellNextSteps(engine: EngineApi, run: Run, options: ReportOptions): Promise<void> {
  const approvals = await openApprovals(engine, run);
  for (const approval of approvals.slice(0, MOST_HINTS)) tellHowToAnswer(run, approval, options);
  if (approvals.length > MOST_HINTS) tell(`${approvals.length - MOST_HINTS} more approvals are open.`);
  if (run.dry_run || (run.status !== "failed" && run.status !== "cancelled")) return;
  const latest = await engine.runs.latest(run.id);
  if (latest.id !== run.id) return tell(`It was carried on: ${commandLine(options, "runs", "show", latest.id)}`);

  const resume = (...more: string[]): string => commandLine(options, "runs", "resume", run.id, ...more);
  const uncertain = uncertainEffects(run).slice(0, MOST_HINTS).map(nameOfEffect);
  if (uncertain.length > 0) {
    tell(printableLine(`It is not known whether this took effect: ${uncertain.join(", ")}. Find out, and then:`));
    tell(`  If it did:     ${resume(...uncertain.flatMap((name) => ["--happened", name]))}`);
    tell(`  If it did not: ${resume(...uncertain.flatMap((name) => ["--not-happened", name]))}`);
    // With no task finished, a resume has nothing over a new run, which can take mended inputs too.
  } else if (run.status === "cancelled" || hasDoneWork(run)) {
    tell(`To do the rest: ${resume()}`);
  }
}

function hasDoneWork(run: Run): boolean {
  return !lacksItsVideo(run) && run.nodes.some((node) => node.status === "completed" && node.task_id);
}

function tellHowToAnswer(run: Run, approval: Approval, options: ReportOptions): void {
  const fields = requiredFieldsOf(approval).filter((name) => name !== verdictFieldOf(approval.schema));
  const approve = ["runs", "approve", run.id, approval.node, ...fields.flatMap((name) => ["-i", `${name}=…`])];
  const refuse = canReject(approval) ? [...approve, "--reject"] : ["runs", "cancel", run.id];
  if (!options.told?.has(approval.node)) tellQuestion(approval);
  tell(`To approve: ${commandLine(options, ...approve)}`);
  tell(`To refuse:  ${commandLine(options, ...refuse)}`);
}
