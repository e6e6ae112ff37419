import type { ResumeOptions } from "@fredica/core";
import { StepForward } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useClient } from "../../provider/fredica-provider";
import { useAction } from "../../provider/resources";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { ErrorNotice } from "../../ui/feedback";
import { useTexts } from "../messages";
import { useRun } from "../run-context";
import { hasNewerVersion } from "./newer-versions";
import { ResumeDialog } from "./resume-dialog";
import { useCarryOn } from "./use-carry-on";

export function ResumeButton(): ReactNode {
  const { run, trace } = useRun();
  const client = useClient();
  const texts = useTexts();
  const carryOn = useCarryOn();
  const [asking, setAsking] = useState<{ isEdited: boolean }>();
  const mustSettle = trace.uncertain.size > 0;
  const resume = (options: ResumeOptions): Promise<void> => carryOn(client.runs.resume(run.id, options));
  // The edit may have been made a moment ago, in another tab.
  const begin = useAction(async () => {
    const isEdited = await hasNewerVersion(client, run.id);
    if (isEdited || mustSettle) setAsking({ isEdited });
    else await resume({});
  });
  return (
    <>
      <Button
        variant="primary"
        icon={StepForward}
        busy={begin.busy}
        title={texts.resumeHelp}
        onClick={() => begin.run()}
      >
        {mustSettle ? texts.settleAndResume : texts.resume}
      </Button>
      {asking && <ResumeDialog {...asking} onResume={resume} onClose={() => setAsking(undefined)} />}
      {begin.error && (
        <Dialog title={texts.notResumed} onClose={begin.reset}>
          <ErrorNotice error={begin.error} />
        </Dialog>
      )}
    </>
  );
}
