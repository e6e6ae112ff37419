import { hasEnded } from "@fredica/core/model";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "../../provider/resources";
import { WorkflowRunViewer } from "../../run-viewer/workflow-run-viewer";
import { Badge, StatusBadge } from "../../ui/badge";
import { Button, IconButton } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { ErrorNotice } from "../../ui/feedback";
import { useCommonTexts } from "../../ui/messages";
import { useEditor } from "../editor-context";
import { useTexts } from "./messages";

/** How the last run stands. Its nodes' statuses are on the canvas, and their data is in the panel. */
export function RunBar(): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const { testRun, client, store, props, show } = useEditor();
  const { run } = testRun;
  const cancel = useAction(async (id: string) => client?.runs.cancel(id));
  if (!run) return null;
  const failedId = run.error?.node_id;
  const open = (): void => {
    if (props.onOpenRun) props.onOpenRun(run.id);
    else
      show(
        <Dialog size="full" title={texts.viewer} onClose={() => show(undefined)}>
          <WorkflowRunViewer runId={run.id} />
        </Dialog>,
      );
  };
  return (
    <>
      <div className="fr-run-bar">
        <span className="fr-row" role="status">
          <StatusBadge status={run.status} />
          {run.dry_run && <Badge>{texts.dryRun}</Badge>}
          <span className="fr-muted fr-small">{texts.progress(run.done_nodes, run.total_nodes)}</span>
        </span>
        {failedId && (
          <Button size="small" variant="ghost" onClick={() => store.select({ nodes: [failedId] })}>
            {texts.showError}
          </Button>
        )}
        {!hasEnded(run.status) && (
          <Button size="small" variant="ghost" busy={cancel.busy} onClick={() => cancel.run(run.id)}>
            {common.cancel}
          </Button>
        )}
        <Button size="small" variant={run.status === "waiting" ? "primary" : "ghost"} onClick={open}>
          {texts.open}
        </Button>
        <IconButton size="small" icon={X} label={texts.hide} onClick={() => testRun.follow(undefined)} />
      </div>
      <ErrorNotice error={cancel.error ?? testRun.error ?? (failedId ? undefined : run.error)} />
    </>
  );
}
