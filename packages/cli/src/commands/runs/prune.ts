import { settleAbandonedRuns } from "../../host/abandoned-runs";
import type { HostOptions } from "../../host/host-options";
import { withHost } from "../../host/open-engine";
import { Refusal } from "../../refusal";
import { counted } from "../../terminal/counted";
import { confirm } from "../../terminal/streams";
import { idOfFileOrSaved } from "../../workflow-file/copy-id";

interface PruneOptions extends HostOptions {
  olderThan?: number;
  keepLast?: number;
  workflow?: string;
}

export async function prune({ olderThan, keepLast, workflow, ...options }: PruneOptions): Promise<void> {
  if (olderThan === undefined && keepLast === undefined) {
    throw new Refusal("invalid_arguments", "Say which runs to delete, as with --older-than 30d or --keep-last 100.");
  }
  await withHost(options, { kind: "records" }, async (host) => {
    await settleAbandonedRuns(host);
    const workflow_def_id = workflow && idOfFileOrSaved(workflow);
    const result = await host.engine.runs.prune({ older_than_ms: olderThan, keep_last: keepLast, workflow_def_id });
    await host.owners.forgetDeletedRuns();
    confirm(options, result, `Deleted ${counted(result.deleted, "run")}.`);
  });
}
