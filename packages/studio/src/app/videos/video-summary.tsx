import { Badge, Button, Callout, ErrorNotice, useAction } from "@fredica/react-flow-kit/ui";
import { RotateCcw, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { useState } from "react";
import type { Video } from "../../video";
import { ModelOffer } from "../models/model-offer";
import { useHasChatModel } from "../models/use-models";
import { analyseAgain } from "./analyse-again";
import { AnalyseDialog } from "./analyse-dialog";
import { useTexts } from "./messages";

export function VideoSummary({ video, onOpenRun }: { video: Video; onOpenRun(runId: string): void }): ReactNode {
  const { run, summary, topics, notes, lacked_model } = video;
  const texts = useTexts();
  const hasModel = useHasChatModel();
  const [isAsking, setIsAsking] = useState(false);
  const summarize = useAction(() => analyseAgain(run).then(onOpenRun));
  const summarizeButton = (
    <Button size="small" variant="primary" busy={summarize.busy} onClick={() => summarize.run()}>
      {texts.summarize}
    </Button>
  );
  return (
    <>
      {summary && (
        <section className="fr-card video-summary" aria-label={texts.summary}>
          <h2>{texts.summary}</h2>
          {summary.split(/\s*\n\s*/).map((paragraph, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: paragraphs hold no state
            <p key={place}>{paragraph}</p>
          ))}
          {topics.length > 0 && (
            <div className="fr-row">
              {[...new Set(topics)].map((topic) => (
                <Badge key={topic} tone="accent">
                  {topic}
                </Badge>
              ))}
            </div>
          )}
        </section>
      )}
      {lacked_model && <ModelOffer />}
      {lacked_model && hasModel && (
        <Callout tone="accent" icon={Sparkles} title={texts.noSummary} actions={summarizeButton}>
          {texts.noSummaryHelp}
        </Callout>
      )}
      <ErrorNotice error={summarize.error} />
      {notes.length > 0 && (
        <Callout tone="neutral" title={texts.notes}>
          {notes.join("\n")}
        </Callout>
      )}
      {run.status === "completed" && video.segments.length > 0 && (
        <div className="fr-row">
          <Button icon={RotateCcw} onClick={() => setIsAsking(true)}>
            {texts.analyseAgain}
          </Button>
        </div>
      )}
      {isAsking && <AnalyseDialog run={run} onOpenRun={onOpenRun} onClose={() => setIsAsking(false)} />}
    </>
  );
}
