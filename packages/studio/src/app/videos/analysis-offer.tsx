import { Button, Callout, ErrorNotice } from "@fredica/react-flow-kit/ui";
import { RotateCcw, Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { PIPELINE_ID, type Video } from "../../video";
import { ModelOffer } from "../models/model-offer";
import { useHasChatModel } from "../models/use-models";
import { AnalyseDialog } from "./analyse-dialog";
import { useTexts } from "./messages";
import { useAnalyse } from "./use-analyse";

/** What can be done about the summary of a video whose last run completed. */
export function AnalysisOffer({ video }: { video: Video }): ReactNode {
  const { run, segments, lacked_model } = video;
  const texts = useTexts();
  const hasModel = useHasChatModel();
  const [isAsking, setIsAsking] = useState(false);
  const summarize = useAnalyse(video);
  if (run.status !== "completed" || segments.length === 0) return null;
  // A fork's analysis may need no model.
  if (!hasModel && (lacked_model || run.workflow_def_id === PIPELINE_ID)) return <ModelOffer />;
  const summarizeButton = (
    <Button
      size="small"
      variant="primary"
      busy={summarize.busy}
      onClick={() => summarize.run({ workflow_def_id: run.workflow_def_id, model_id: "" })}
    >
      {texts.summarize}
    </Button>
  );
  return (
    <>
      {lacked_model ? (
        <Callout tone="accent" icon={Sparkles} title={texts.noSummary} actions={summarizeButton}>
          {texts.noSummaryHelp}
        </Callout>
      ) : (
        <div className="fr-row">
          <Button icon={RotateCcw} onClick={() => setIsAsking(true)}>
            {texts.analyseAgain}
          </Button>
        </div>
      )}
      <ErrorNotice error={summarize.error} />
      {isAsking && <AnalyseDialog video={video} onClose={() => setIsAsking(false)} />}
    </>
  );
}
