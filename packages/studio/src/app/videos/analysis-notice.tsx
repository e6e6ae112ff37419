import { hasEnded } from "@fredica/core/model";
import { Button, Callout, useErrorTexts } from "@fredica/react-flow-kit/ui";
import { Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Video } from "../../video";
import { AnalyseDialog } from "./analyse-dialog";
import { useTexts } from "./messages";

/** Tells of an analysis that is under way or has failed, and offers another with any model. */
export function AnalysisNotice({ video, showsRun }: { video: Video; showsRun: boolean }): ReactNode {
  const { run, result_run_id, segments } = video;
  const texts = useTexts();
  const explain = useErrorTexts();
  const failure = run.error && explain(run.error);
  const [isAsking, setIsAsking] = useState(false);
  const isKept = result_run_id !== run.id;
  if (!hasEnded(run.status)) return isKept && <Callout tone="accent" icon={Sparkles} title={texts.analysing} />;
  const isModelGone = run.error?.code === "model_not_found";
  if (!isModelGone && !isKept && run.error?.node_id !== "ai_analysis") return null;
  const again = (
    <Button size="small" onClick={() => setIsAsking(true)}>
      {segments.length > 0 ? texts.analyseAgain : texts.chooseModel}
    </Button>
  );
  return (
    <>
      <Callout tone="warning" title={isModelGone ? texts.modelGone : texts.analysisFailed} actions={again}>
        {!showsRun && [!isModelGone && failure, isKept && texts.resultKept].filter(Boolean).join("\n")}
      </Callout>
      {isAsking && <AnalyseDialog video={video} onClose={() => setIsAsking(false)} />}
    </>
  );
}
