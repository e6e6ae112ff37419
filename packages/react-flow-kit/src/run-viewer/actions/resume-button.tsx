import type { ResumeOptions } from "@fredica/core";
import { FredicaError } from "@fredica/core/model";
import { StepForward } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useClient } from "../../provider/fredica-provider";
import { useAction } from "../../provider/resources";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { ErrorNotice } from "../../ui/feedback";
import { useTexts } from "../messages";
import { useRun } from "../run-context";
import { SettleDialog } from "./settle-dialog";

export function ResumeButton(): ReactNode {
  const { run, trace, openRun } = useRun();
  const client = useClient();
  const texts = useTexts();
  const [isSettling, setIsSettling] = useState(false);
  const resume = useAction(async (options: ResumeOptions) => {
    try {
      openRun((await client.runs.resume(run.id, options)).id);
    } catch (error) {
      if (!(error instanceof FredicaError && error.code === "already_resumed")) throw error;
      openRun(error.details.run_id as string);
    }
  });
  const mustSettle = trace.uncertain.size > 0;
  return (
    <>
      <Button
        variant="primary"
        icon={StepForward}
        busy={resume.busy}
        title={texts.resumeHelp}
        onClick={() => (mustSettle ? setIsSettling(true) : resume.run({}))}
      >
        {mustSettle ? texts.settleAndResume : texts.resume}
      </Button>
      {isSettling && <SettleDialog resume={resume} onClose={() => setIsSettling(false)} />}
      {!mustSettle && resume.error && (
        <Dialog title={texts.notResumed} onClose={resume.reset}>
          <ErrorNotice error={resume.error} />
        </Dialog>
      )}
    </>
  );
}
