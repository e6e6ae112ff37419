import { ActionDialog, SelectField } from "@fredica/react-flow-kit/ui";
import type { ReactNode } from "react";
import type { Video } from "../../video";
import { ModelOffer } from "../models/model-offer";
import { useChatModels } from "../models/use-models";
import { useFields } from "../use-fields";
import { useTexts } from "./messages";
import { ModelSelect } from "./model-select";
import { runToTakeUp, useAnalyse } from "./use-analyse";
import { usePipelines } from "./use-pipelines";

export function AnalyseDialog({ video, onClose }: { video: Video; onClose(): void }): ReactNode {
  const texts = useTexts();
  const workflows = [...usePipelines()].filter(([id]) => runToTakeUp(video, id));
  const [fields, bind] = useFields({
    workflow_def_id: video.run.workflow_def_id,
    model_id: video.inputs.model_id as string,
  });
  // The model that it had may have been deleted.
  const model_id = useChatModels()?.find(({ id }) => id === fields.model_id)?.id ?? "";
  const analyse = useAnalyse(video, onClose);
  const hasTranscript = video.segments.length > 0;
  return (
    <ActionDialog
      title={hasTranscript ? texts.analyseAgain : texts.chooseModel}
      description={hasTranscript ? texts.analyseAgainHelp : texts.chooseModelHelp}
      confirmLabel={texts.start}
      action={{ ...analyse, run: () => analyse.run({ ...fields, model_id }) }}
      onClose={onClose}
    >
      <ModelSelect {...bind("model_id")} value={model_id} />
      {workflows.length > 1 && <SelectField label={texts.workflow} options={workflows} {...bind("workflow_def_id")} />}
      <ModelOffer />
    </ActionDialog>
  );
}
