import { RotateCcw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useClient } from "../../provider/fredica-provider";
import { useAction } from "../../provider/resources";
import { Button } from "../../ui/button";
import { ActionDialog } from "../../ui/dialog";
import { newRequestId } from "../../ui/request-id";
import { useTexts } from "../messages";
import { useRun } from "../run-context";

export function RerunButton({ nodeId }: { nodeId: string }): ReactNode {
  const { run, outline, openRun } = useRun();
  const client = useClient();
  const texts = useTexts();
  // One id for as long as the question is open, so that a second try starts no second run.
  const [requestId, setRequestId] = useState<string>();
  const rerun = useAction(async () => {
    const { id } = await client.runs.start({
      workflow_def_id: run.workflow_def_id,
      from_run_id: run.id,
      start_node_id: nodeId,
      business_date: run.business_date,
      request_id: requestId,
      ...(run.dry_run ? { dry_run: true } : { execute: true }),
    });
    openRun(id);
  });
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
        />
      )}
    </>
  );
}
