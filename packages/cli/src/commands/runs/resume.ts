import { type EngineApi, hasEnded, type Run } from "@fredica/core";
import { EXIT } from "../../exit-codes";
import { namesQueue } from "../../host/database";
import { withHost } from "../../host/open-engine";
import { stateOf } from "../../host/run-owners";
import { hasWorkers } from "../../host/workers";
import { Refusal } from "../../refusal";
import { carryOn, onBehalfOf, workplaceFor } from "../../run/command-runs";
import { findRun } from "../../run/find-run";
import { type FollowOptions, followRun, leaveToWorkers } from "../../run/follow-run";
import { type SettleOptions, settlementsFor } from "../../run/uncertain-effects";
import { copyIdOf, isCopyId } from "../../workflow-file/copy-id";
import { AS_COPIES, FileSaver } from "../../workflow-file/save-files";
import { readWorkflowTree, type WorkflowTree } from "../../workflow-file/slot-files";

interface ResumeOptions extends FollowOptions, SettleOptions {
  to?: string;
  latest?: string | true;
  execute?: boolean;
}

export async function resume(reference: string, options: ResumeOptions): Promise<number> {
  const { run, owner, seq, hasWorker } = await withHost(options, { kind: "records" }, async (host) => {
    const { id } = await findRun(host, reference);
    const [head] = await host.store.readRunHeads([id]);
    const [run, owner] = [await host.engine.runs.get(id), await host.owners.find(id)];
    return { run, owner, seq: head?.seq ?? 0, hasWorker: await hasWorkers(host.store) };
  });
  const settle = settlementsFor(run, options);

  // A worker's look at a run may be out of date, and it must never make a new run of one that has ended since.
  if (options.untilWaiting && hasEnded(run.status)) return EXIT.ok;
  if (!hasEnded(run.status)) {
    const isPlain = !options.detach && options.to === undefined && !options.latest && !settle;
    if (owner && stateOf(owner) === "left" && isPlain) return carryOn(run.id, owner, options, seq);
    const message = `The run is ${run.status}, so there is nothing to resume. Watch it with \`fredica runs follow\`, or cancel it first.`;
    throw new Refusal("run_not_ended", message, { id: run.id });
  }

  const edited = await editedFileOf(run, options.latest);
  const begin = async (engine: EngineApi): Promise<Run> => {
    if (edited) await new FileSaver(engine, AS_COPIES).save(edited);
    const { to: target_node_id, latest, execute } = options;
    return engine.runs.resume(run.id, { target_node_id, settle, execute, version: latest ? "latest" : undefined });
  };
  if (owner && options.detach) {
    const resumed = await onBehalfOf({ ...owner, key: undefined }, options, begin);
    return withHost(options, { kind: "records" }, (host) => leaveToWorkers(host, resumed, options));
  }
  // A run goes back to the kind of process that had it, unless that is a worker and none is there.
  const isForWorkers = !owner && (options.detach || namesQueue(options) || hasWorker);
  return withHost(
    options,
    isForWorkers ? { kind: "dispatcher" } : { kind: "owner", workplace: workplaceFor(owner, options) },
    async (host) =>
      options.detach
        ? leaveToWorkers(host, await begin(host.engine), options)
        : followRun(host, () => begin(host.engine), options),
  );
}

/** The store has only the copy that a file's last run saved, so its newest version must be read from the file. */
async function editedFileOf(
  { workflow_def_id }: Run,
  latest: string | true | undefined,
): Promise<WorkflowTree | undefined> {
  if (!latest || (latest === true && !isCopyId(workflow_def_id))) return undefined;
  const tree = latest === true ? undefined : await readWorkflowTree(latest);
  if (tree && copyIdOf(tree.file.path) === workflow_def_id) return tree;
  const message = isCopyId(workflow_def_id)
    ? "Name the file that this run was started from: --latest <file>."
    : "This run is of a saved workflow, so --latest takes no file.";
  throw new Refusal("invalid_arguments", message);
}
