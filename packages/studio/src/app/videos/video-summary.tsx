import { Badge, Button, Callout, ErrorNotice, useAction } from "@fredica/react-flow-kit";
import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { Video } from "../../video";
import { client } from "../client";
import { ModelOffer } from "../models/model-offer";
import { useHasChatModel } from "../models/use-models";
import { useTexts } from "./messages";

export function VideoSummary({ video, onOpenRun }: { video: Video; onOpenRun(runId: string): void }): ReactNode {
  const { run, summary, topics, notes, lacked_model } = video;
  const texts = useTexts();
  const hasModel = useHasChatModel();
  // Starting at the slot keeps the transcript, so only the model's work is left.
  const summarize = useAction(async () => {
    const request = { workflow_def_id: run.workflow_def_id, from_run_id: run.id, start_node_id: "ai_analysis" };
    onOpenRun((await client.runs.start(request)).id);
  });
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
          <p>{summary}</p>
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
    </>
  );
}
