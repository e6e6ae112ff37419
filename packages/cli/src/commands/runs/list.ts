import type { FoundRun, RunStatus } from "@fredica/core";
import { settleAbandonedRuns } from "../../host/abandoned-runs";
import type { HostOptions } from "../../host/host-options";
import { withHost } from "../../host/open-engine";
import { type Layout, printList, readPages } from "../../terminal/listing";
import { formatSpan } from "../../terminal/node-lines";
import { formatTime } from "../../terminal/times";
import { idOfFileOrSaved } from "../../workflow-file/copy-id";

interface ListOptions extends HostOptions {
  workflow?: string;
  status?: RunStatus;
  search?: string;
  since?: string;
  until?: string;
  needsAnswer?: boolean;
  limit: number;
}

const columns: Layout<FoundRun>["columns"] = {
  ID: (run) => run.id,
  STATUS: (run) => `${run.status}${run.next_run_id ? " (carried on)" : ""}`,
  NODES: (run) => `${run.done_nodes}/${run.total_nodes}`,
  STARTED: (run) => formatTime(run.created_at),
  TOOK: (run) => formatSpan(run.created_at, run.completed_at),
  WORKFLOW: (run) => `${run.workflow_def_id}${run.dry_run ? " (dry run)" : ""}`,
  INPUTS: (run) => shorten(Object.values(run.input_preview).join(", ").replace(/\s+/g, " ")),
};

const shorten = (text: string): string => (text.length > 40 ? `${text.slice(0, 39)}…` : text);

/** The start of a local date, some days on, in Unix seconds. */
function startOf(date: string, daysOn: number): number {
  const start = new Date(`${date}T00:00`);
  return start.setDate(start.getDate() + daysOn) / 1000;
}

export function list({
  workflow,
  status,
  search,
  since,
  until,
  needsAnswer,
  limit,
  ...options
}: ListOptions): Promise<void> {
  return withHost(options, { kind: "records" }, async (host) => {
    await settleAbandonedRuns(host);
    const workflow_def_id = workflow && idOfFileOrSaved(workflow);
    const query = {
      workflow_def_id,
      status,
      text: search,
      created_from: since ? startOf(since, 0) : undefined,
      created_before: until ? startOf(until, 1) : undefined,
      needs_answer: needsAnswer,
    };
    const runs = await readPages((page) => host.engine.runs.search({ ...page, ...query }), limit);
    const ifNone = workflow ? "No such runs. --workflow takes a file's path, or a saved workflow's id." : "No runs.";
    printList(runs, { columns, ifNone }, options.json);
  });
}
