import { type Definition, hasEnded, type JsonObject, type Run } from "@fredica/core";
import { settleAbandonedRuns } from "../host/abandoned-runs";
import { type Access, accessNamedIn } from "../host/access";
import { namesQueue } from "../host/database";
import { type Role, withEngine, withHost } from "../host/open-engine";
import { currentWorkplace, isReachable } from "../host/workplace";
import { Refusal } from "../refusal";
import { subtitlesNamedBy } from "../run/built-in";
import { findRun } from "../run/find-run";
import { type FollowOptions, followRun, leaveToWorkers } from "../run/follow-run";
import { type InputOptions, readInputs } from "../run/inputs";
import { type MockOptions, readMocks } from "../run/json-arguments";
import { readPages } from "../terminal/listing";
import { colors, tell } from "../terminal/streams";
import { copyIdOf } from "../workflow-file/copy-id";
import { isFileName, requireSaved } from "../workflow-file/find-workflow";
import { AS_COPIES, FileSaver } from "../workflow-file/save-files";
import { readWorkflowTree, taskTypesOf } from "../workflow-file/slot-files";

export interface RunOptions extends FollowOptions, InputOptions, MockOptions {
  to?: string;
  from?: string;
  fromRun?: string;
  date?: string;
  execute?: boolean;
}

const MOST_RUNS_SEARCHED = 200;

/** `fredica run`, for a workflow file or the id of a saved or built-in workflow. Gives the exit code. */
export async function run(workflow: string, options: RunOptions): Promise<number> {
  const isForWorkers = options.detach || namesQueue(options);
  if (isForWorkers) refuseLocalOptions(options);
  const mocks = await readMocks(options);
  const tree = isFileName(workflow) ? await readWorkflowTree(workflow) : undefined;
  // An engine's access is fixed when it is made, so what decides it is read with another.
  const content = tree ? tree.file.content : await withEngine(options, (engine) => requireSaved(engine, workflow));
  const given = await readInputs(options, content);
  const earlier = await findEarlierRun(tree ? copyIdOf(tree.file.path) : workflow, options);
  const beside = tree ? [] : [await subtitlesNamedBy(content as Definition, given)];
  const workplace = currentWorkplace(options, accessNamedIn(given), ...beside, ...(earlier?.access ?? []));
  const taskTypes = tree && taskTypesOf([tree]);
  const role: Role = isForWorkers ? { kind: "dispatcher" } : { kind: "owner", workplace, taskTypes };

  return withHost(options, role, async (host) => {
    const { engine } = host;
    const saver = new FileSaver(engine, AS_COPIES);
    const { id, version } = tree ? await saver.save(tree) : (content as Definition);
    saver.tellWarnings();
    await settleAbandonedRuns(host);
    const start = (): Promise<Run> =>
      engine.runs.start({
        workflow_def_id: id,
        // Another command may save the file again, after an edit, before this one starts it.
        expected_version: tree && version,
        inputs: { ...earlier?.inputs, ...given },
        target_node_id: options.to,
        start_node_id: options.from,
        from_run_id: earlier?.id,
        business_date: options.date,
        dry_run: options.dryRun,
        execute: options.execute,
        mocks,
      });
    return options.detach ? leaveToWorkers(host, await start(), options) : followRun(host, start, options);
  });
}

function refuseLocalOptions({ allowPath, allowHost, concurrency }: RunOptions): void {
  if (!allowPath && !allowHost && concurrency === undefined) return;
  const message =
    "Workers do this run's tasks, so give --allow-path, --allow-host and --concurrency to `fredica worker`.";
  throw new Refusal("invalid_arguments", message);
}

interface EarlierRun {
  id: string;
  inputs: JsonObject;
  /** What the user allowed it. Its inputs grant nothing, as the file's defaults are among them. */
  access: Access[];
}

/** The run whose results and inputs `--from` builds on. */
async function findEarlierRun(workflowId: string, options: RunOptions): Promise<EarlierRun | undefined> {
  const { from, fromRun } = options;
  if (from === undefined && fromRun === undefined) return undefined;
  return withHost(options, { kind: "records" }, async (host) => {
    const { runs } = host.engine;
    await settleAbandonedRuns(host);
    const candidates = fromRun
      ? [await findRun(host, fromRun)]
      : (await readPages((page) => runs.list({ ...page, workflow_def_id: workflowId }), MOST_RUNS_SEARCHED)).filter(
          ({ status, dry_run }) => hasEnded(status) && !dry_run,
        );
    const id = candidates[0]?.id;
    if (id === undefined) {
      throw new Refusal(
        "start_context_missing",
        "--from needs an earlier run's results, and this workflow has no run that has ended. Run it once without --from.",
      );
    }
    if (!fromRun) tell(colors.dim(`Using the results of run ${id}.`));
    const owner = await host.owners.find(id);
    const access = owner && isReachable(owner) ? [{ paths: [owner.folder, ...owner.paths], hosts: owner.hosts }] : [];
    return { id, inputs: (await runs.get(id)).inputs, access };
  });
}
