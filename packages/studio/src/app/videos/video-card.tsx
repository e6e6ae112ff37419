import { hasEnded } from "@fredica/core/model";
import { ProgressBar, StatusBadge, useErrorTexts, useFormats } from "@fredica/react-flow-kit/ui";
import { AudioLines, Film } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { VideoSummary } from "../../video";
import { pathOf } from "../paths";
import { fileUrl } from "../studio-api";
import { clockTime } from "./clock-time";
import { useTexts } from "./messages";

export function VideoCard({ video }: { video: VideoSummary }): ReactNode {
  const { id, added_at, run, result_run_id, title, summary, duration_sec: duration, has_picture, files } = video;
  const texts = useTexts();
  const formats = useFormats();
  const explain = useErrorTexts();
  // The lines after the first are the engine's own.
  const failure = run.error && explain(run.error).split("\n")[0];
  return (
    <li className="fr-card video-card">
      <div className="video-still">
        {has_picture ? <Film /> : <AudioLines />}
        {has_picture && files.includes("video") && (
          <video
            src={`${fileUrl(result_run_id, "video")}#t=${(duration ?? 0) / 10}`}
            preload="metadata"
            muted
            tabIndex={-1}
            aria-hidden
          />
        )}
        {duration !== null && <span>{clockTime(duration)}</span>}
      </div>
      <div className="video-card-text">
        <h2 className="fr-clamp">
          <Link href={pathOf("videos", id)} className="fr-row-link">
            {title || texts.untitled}
          </Link>
        </h2>
        <p className="fr-muted fr-clamp">{summary ?? failure}</p>
        {!hasEnded(run.status) && <ProgressBar value={run.done_nodes / run.total_nodes} label={texts.progress} />}
        <div className="fr-row fr-spread fr-muted fr-small">
          {formats.relative(added_at)}
          {run.status !== "completed" && <StatusBadge status={run.status} />}
        </div>
      </div>
    </li>
  );
}
