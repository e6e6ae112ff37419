import { Badge, Callout } from "@fredica/react-flow-kit/ui";
import type { ReactNode } from "react";
import type { Video } from "../../video";
import { AnalysisOffer } from "./analysis-offer";
import { useTexts } from "./messages";

export function VideoSummary({ video }: { video: Video }): ReactNode {
  const { summary, topics, notes } = video;
  const texts = useTexts();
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
      {notes.length > 0 && (
        <Callout tone="neutral" title={texts.notes}>
          {notes.join("\n")}
        </Callout>
      )}
      <AnalysisOffer video={video} />
    </>
  );
}
