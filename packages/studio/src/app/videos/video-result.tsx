import { Callout, Tabs, useKit } from "@fredica/react-flow-kit/ui";
import { type ReactNode, useCallback, useRef, useState } from "react";
import type { Video } from "../../video";
import { fileUrl, hasFile } from "../studio-api";
import { languageName } from "./language-name";
import { useTexts } from "./messages";
import { TimedLines } from "./timed-lines";
import { VideoSummary } from "./video-summary";

export function VideoResult({ video }: { video: Video }): ReactNode {
  const { result_run_id: runId, files, segments, chapters, lang_code, rewritten_lang_code } = video;
  const texts = useTexts();
  const { locale } = useKit();
  const player = useRef<HTMLVideoElement>(null);
  const [time, setTime] = useState(0);
  const [trouble, setTrouble] = useState<"unplayable" | "fileGone">();
  // The player gives the same error for a file that is missing and for one that it cannot decode.
  const explain = async (): Promise<void> => setTrouble((await hasFile(runId, "video")) ? "unplayable" : "fileGone");
  const playFrom = useCallback((start: number): void => {
    if (!player.current) return;
    // At the very start, the line before would be shown too.
    player.current.currentTime = start + 0.01;
    // A pause that comes before it has begun rejects this.
    player.current.play().catch(() => {});
  }, []);
  const tracks = [
    { kind: "rewritten_vtt", code: rewritten_lang_code, name: texts.rewrittenTrack },
    { kind: "vtt", code: lang_code, name: texts.originalTrack },
  ] as const;

  return (
    <div className="video-result">
      <div className="fr-stack">
        {files.includes("video") && (
          // biome-ignore lint/a11y/useMediaCaption: the tracks come from a list, which the rule cannot see
          <video
            ref={player}
            className="video-player"
            data-sound-only={!video.has_picture}
            src={fileUrl(runId, "video")}
            controls
            playsInline
            onTimeUpdate={({ currentTarget }) => setTime(currentTarget.currentTime)}
            onError={({ target, currentTarget }) => target === currentTarget && void explain()}
            onLoadedMetadata={() => setTrouble(undefined)}
          >
            {tracks
              .filter(({ kind }) => files.includes(kind))
              .map(({ kind, code, name }, place) => (
                <track
                  key={kind}
                  kind="subtitles"
                  src={fileUrl(runId, kind)}
                  srcLang={code ?? "und"}
                  label={name(languageName(code ?? "und", locale))}
                  default={place === 0}
                />
              ))}
          </video>
        )}
        {trouble && <Callout tone="warning">{texts[trouble]}</Callout>}
        <VideoSummary video={video} />
      </div>
      {segments.length + chapters.length > 0 && (
        <Tabs
          className="fr-card video-side"
          label={texts.transcript}
          tabs={[
            segments.length > 0 && {
              id: "transcript",
              label: texts.transcript,
              content: <TimedLines lines={segments} time={time} onPick={playFrom} searchable />,
            },
            chapters.length > 0 && {
              id: "chapters",
              label: texts.chapters,
              content: (
                <TimedLines
                  lines={chapters.map(({ start, title }) => ({ start, text: title }))}
                  time={time}
                  onPick={playFrom}
                />
              ),
            },
          ]}
        />
      )}
    </div>
  );
}
