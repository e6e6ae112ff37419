import type { RunStatus, RunSummary } from "@fredica/core";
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
  limit: number;
}

const columns: Layout<RunSummary>["columns"] = {
  ID: (run) => run.id,
  STATUS: (run) => run.status,
  NODES: (run) => `${run.done_nodes}/${run.total_nodes}`,
  STARTED: (run) => formatTime(run.created_at),
  TOOK: (run) => formatSpan(run.created_at, run.completed_at),
  WORKFLOW: (run) => `${run.workflow_def_id}${run.dry_run ? " (dry run)" : ""}`,
};

export function list({ workflow, status, limit, ...options }: ListOptions): Promise<void> {
  return withHost(options, { kind: "records" }, async (host) => {
    await settleAbandonedRuns(host);
    const workflow_def_id = workflow && idOfFileOrSaved(workflow);
    const runs = await readPages((page) => host.engine.runs.list({ ...page, workflow_def_id, status }), limit);
    const ifNone = workflow ? "No such runs. --workflow takes a file's path, or a saved workflow's id." : "No runs.";
    printList(runs, { columns, ifNone }, options.json);
  });
}
