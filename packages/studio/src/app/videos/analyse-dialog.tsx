import type { RunSummary } from "@fredica/core/model";
import { ActionDialog, SelectField, useAction } from "@fredica/react-flow-kit/ui";
import { type ReactNode, useState } from "react";
import { PIPELINE_ID } from "../../video";
import { analyseAgain } from "./analyse-again";
import { useTexts } from "./messages";
import { usePipelines } from "./use-pipelines";

interface AnalyseDialogProps {
  run: RunSummary;
  onOpenRun(runId: string): void;
  onClose(): void;
}

export function AnalyseDialog({ run, onOpenRun, onClose }: AnalyseDialogProps): ReactNode {
  const texts = useTexts();
  // A run can be taken up by its own workflow, or by a fork of that.
  const workflows = [...usePipelines()].filter(([id]) => [PIPELINE_ID, id].includes(run.workflow_def_id));
  const [chosen, setChosen] = useState(run.workflow_def_id);
  const start = useAction(() => analyseAgain(run, chosen).then(onOpenRun));
  return (
    <ActionDialog
      title={texts.analyseAgain}
      description={texts.analyseAgainHelp}
      confirmLabel={texts.start}
      action={start}
      onClose={onClose}
    >
      <SelectField label={texts.workflow} options={workflows} value={chosen} onChange={setChosen} />
    </ActionDialog>
  );
}
