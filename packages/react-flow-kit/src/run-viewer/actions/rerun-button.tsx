import { RotateCcw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useClient } from "../../provider/fredica-provider";
import { useAction } from "../../provider/resources";
import { Button } from "../../ui/button";
import { ActionDialog } from "../../ui/dialog";
import { Callout } from "../../ui/feedback";
import { newRequestId } from "../../ui/request-id";
import { useTexts } from "../messages";
import { useRun } from "../run-context";
import { useCarryOn } from "./use-carry-on";

export function RerunButton({ nodeId }: { nodeId: string }): ReactNode {
  const { run, outline, trace } = useRun();
  const client = useClient();
  const texts = useTexts();
  const carryOn = useCarryOn();
  // One id for as long as the question is open, so that a second try starts no second run.
  const [requestId, setRequestId] = useState<string>();
  const rerun = useAction(() =>
    carryOn(
      client.runs.start({
        workflow_def_id: run.workflow_def_id,
        from_run_id: run.id,
        start_node_id: nodeId,
        business_date: run.business_date,
        request_id: requestId,
        ...(run.dry_run ? { dry_run: true } : { execute: true }),
      }),
    ),
  );
  return (
    <>
      <Button size="small" icon={RotateCcw} onClick={() => setRequestId(newRequestId())}>
        {texts.rerun}
      </Button>
      {requestId && (
        <ActionDialog
          title={texts.rerunTitle(outline.titleOf(nodeId))}
          description={run.dry_run ? texts.rerunDryHelp : texts.rerunHelp}
          confirmLabel={texts.rerun}
          action={rerun}
          onClose={() => setRequestId(undefined)}
        >
          {trace.nodes.get(nodeId)?.status === "skipped" && !rerun.error && (
            <Callout tone="warning">{texts.rerunSkipped}</Callout>
          )}
        </ActionDialog>
      )}
    </>
  );
}
