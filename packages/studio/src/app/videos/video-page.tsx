import { hasEnded } from "@fredica/core/model";
import { WorkflowRunViewer } from "@fredica/react-flow-kit";
import {
  Button,
  DeleteDialog,
  downloadUrl,
  ErrorNotice,
  IconButton,
  Menu,
  Spinner,
  Tabs,
  useCommonTexts,
  useResource,
} from "@fredica/react-flow-kit/ui";
import { ArrowLeft, Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { FileKind, Video } from "../../video";
import { pathOf } from "../paths";
import { deleteVideo, fileUrl, load } from "../studio-api";
import { useTexts } from "./messages";
import { VideoResult } from "./video-result";

const EXTENSIONS: Record<FileKind, string> = {
  video: "",
  transcript: ".txt",
  srt: ".srt",
  vtt: ".vtt",
  rewritten_srt: ".rewritten.srt",
  rewritten_vtt: ".rewritten.vtt",
  summary: ".md",
};

/** Shows the run while it goes on, and then the result. */
export function VideoPage({ runId }: { runId: string }): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const [, navigate] = useLocation();
  const [picked, setPicked] = useState<string>();
  const [isDeleting, setIsDeleting] = useState(false);
  const {
    data: video,
    error,
    refetch,
  } = useResource(["videos", runId], () => load<Video>(`videos/${encodeURIComponent(runId)}`), {
    refetchInterval: ({ state }) => state.data !== undefined && !hasEnded(state.data.run.status) && 700,
  });
  if (!video)
    return <div className="fr-page">{error ? <ErrorNotice error={error} onRetry={refetch} /> : <Spinner />}</div>;

  const { run, files, folder } = video;
  const title = video.title || texts.untitled;
  const openRun = (id: string): void => navigate(pathOf("videos", id));
  const downloads = files.map((kind) => ({
    label: texts.files[kind],
    onSelect: () => downloadUrl(title + (EXTENSIONS[kind] || (video.has_picture ? ".mp4" : "")), fileUrl(runId, kind)),
  }));
  const remove = async (): Promise<void> => {
    await deleteVideo(runId);
    navigate("/videos");
  };
  return (
    <div className="video-page">
      <div className="video-head">
        <IconButton icon={ArrowLeft} label={texts.back} onClick={() => navigate("/videos")} />
        <h1 className="fr-grow fr-truncate">{title}</h1>
        <Menu trigger={<Button icon={Download}>{common.download}</Button>} items={downloads} />
        {hasEnded(run.status) && <IconButton icon={Trash2} label={common.delete} onClick={() => setIsDeleting(true)} />}
      </div>
      <Tabs
        className="video-tabs"
        label={title}
        value={picked ?? (run.status === "completed" ? "result" : "run")}
        onChange={setPicked}
        tabs={[
          files.length > 0 && {
            id: "result",
            label: texts.result,
            content: <VideoResult video={video} onOpenRun={openRun} />,
          },
          { id: "run", label: texts.run, content: <WorkflowRunViewer runId={runId} onOpenRun={openRun} /> },
        ]}
      />
      {isDeleting && (
        <DeleteDialog
          name={title}
          consequence={texts.deleteHelp(folder)}
          onDelete={remove}
          onClose={() => setIsDeleting(false)}
        />
      )}
    </div>
  );
}
