import type { Definition, NodeRecord, Run } from "@fredica/core";
import { parentOf } from "@fredica/core/internal";
import type { HostOptions } from "../../host/host-options";
import { type Host, withHost } from "../../host/open-engine";
import { findRun } from "../../run/find-run";
import { tellNextSteps } from "../../run/outcome";
import { formatSpan, SIMULATIONS } from "../../terminal/node-lines";
import { printJson, printResult } from "../../terminal/streams";
import { printTable } from "../../terminal/table";
import { formatTime } from "../../terminal/times";
import { printValue } from "../../terminal/yaml-output";

const MOST_ROWS = 200;
const NODE_ENDS = ["node.completed", "node.failed", "node.skipped"];

export function show(reference: string, node: string | undefined, options: HostOptions): Promise<void> {
  return withHost(options, { kind: "records" }, async (host) => {
    const { id } = await findRun(host, reference);
    if (node !== undefined) return showNode(host, id, node, options);
    const run = await host.engine.runs.get(id);
    if (options.json) return printJson(run);
    printRun(run, (await host.engine.runs.definitions(id)).definition);
    await tellNextSteps(host.engine, run, options);
  });
}

function printRun(run: Run, { source_type }: Definition): void {
  printValue(
    withoutBlanks({
      id: run.id,
      workflow: `${run.workflow_def_id}, version ${run.workflow_def_ver}`,
      status: run.dry_run ? `${run.status} (dry run)` : run.status,
      error: run.error?.message,
      started: formatTime(run.created_at),
      took: formatSpan(run.created_at, run.completed_at),
      business_date: run.business_date,
      schedule: run.schedule_id,
      from_run: run.from_run_id,
      inputs: run.inputs,
      usage: run.usage,
      output: run.output,
    }),
  );
  // What went well would bury the rest: the items of a long run, and the inside of a workflow that the user did not draw.
  const isMinor = (path: string): boolean =>
    source_type === "user" ? run.nodes.length > MOST_ROWS && path.includes("[") : parentOf(path) !== undefined;
  const shown = run.nodes
    .filter(({ node_def_id, status }) => !isMinor(node_def_id) || !["completed", "skipped", "pending"].includes(status))
    .slice(0, MOST_ROWS);
  // A slot's or a loop's error often only repeats one inside it.
  const isRepeat = ({ node_def_id: path, error }: NodeRecord): boolean =>
    shown.some((inner) => inner.error?.message === error?.message && parentOf(inner.node_def_id) === path);
  printResult("");
  printTable(
    ["NODE", "STATUS", "TOOK", "NOTE"],
    shown.map((node) => [
      node.node_def_id,
      node.status,
      formatSpan(node.started_at, node.completed_at),
      noteOn(isRepeat(node) ? { ...node, error: null } : node),
    ]),
  );
  if (shown.length < run.nodes.length) printResult(`and ${run.nodes.length - shown.length} more, which --json lists.`);
}

function noteOn({ attempts, inherited, simulated, error }: NodeRecord): string {
  const notes = [inherited && "inherited", simulated && SIMULATIONS[simulated], attempts > 1 && `${attempts} attempts`];
  return [...notes, error?.message].filter(Boolean).join(", ");
}

async function showNode(host: Host, id: string, path: string, options: HostOptions): Promise<void> {
  const node = await host.engine.runs.node(id, path);
  const log = await logOf(host, id, path);
  if (options.json) return printJson({ ...node, log });
  const { status, attempts, error, payload, result, usage, effects } = node;
  const note = noteOn({ ...node, attempts: 0, error: null });
  printValue(
    withoutBlanks({
      node: path,
      status,
      note,
      attempts,
      took: formatSpan(node.started_at, node.completed_at),
      error,
      payload,
      result,
      usage,
      effects,
      log,
    }),
  );
}

/** Up to the node's end or the run's last event so far, as `events` itself goes on until the run ends. */
async function logOf({ engine, store }: Host, id: string, path: string): Promise<string[]> {
  const [head] = await store.readRunHeads([id]);
  const log: string[] = [];
  for await (const event of engine.runs.events(id)) {
    const isOwn = "node_id" in event && event.node_id === path;
    if (isOwn && event.type === "node.log") log.push(event.message);
    if ((isOwn && NODE_ENDS.includes(event.type)) || event.seq >= (head?.seq ?? 0)) break;
  }
  return log;
}

function withoutBlanks(fields: object): object {
  const isBlank = (value: unknown): boolean =>
    value === undefined || value === "" || (typeof value === "object" && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isBlank(value)));
}
