import { hasEnded } from "@fredica/core/model";
import { WorkflowRunViewer } from "@fredica/react-flow-kit";
import {
  Button,
  DeleteDialog,
  downloadUrl,
  EmptyState,
  ErrorNotice,
  IconButton,
  isGone,
  Menu,
  Spinner,
  Tabs,
  useCommonTexts,
  useRefresh,
  useResource,
} from "@fredica/react-flow-kit/ui";
import { ArrowLeft, Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { FileKind, Video } from "../../video";
import { deleteVideo, fileUrl, load } from "../studio-api";
import { AnalysisNotice } from "./analysis-notice";
import { useTexts } from "./messages";
import { VideoResult } from "./video-result";

const EXTENSIONS: Partial<Record<FileKind, string>> = {
  transcript: ".txt",
  srt: ".srt",
  vtt: ".vtt",
  rewritten_srt: ".rewritten.srt",
  rewritten_vtt: ".rewritten.vtt",
  summary: ".md",
};

/** Shows the run while it goes on, and then the result. It has one address, however many runs it takes. */
export function VideoPage({ runId }: { runId: string }): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const [, navigate] = useLocation();
  const [picked, setPicked] = useState<string>();
  const [visit, setVisit] = useState<{ runId: string; newestId: string }>();
  const refresh = useRefresh();
  const [isDeleting, setIsDeleting] = useState(false);
  const {
    data: video,
    error,
    refetch,
  } = useResource(["videos", runId], () => load<Video>(`videos/${encodeURIComponent(runId)}`), {
    refetchInterval: ({ state }) =>
      state.data !== undefined && !isGone(state.error) && (hasEnded(state.data.run.status) ? 5000 : 700),
    // Back must not show what was true before.
    gcTime: 0,
  });
  if (isGone(error)) {
    const back = <Button onClick={() => navigate("/videos", { replace: true })}>{texts.back}</Button>;
    return <EmptyState icon={Trash2} title={texts.gone} actions={back} />;
  }
  if (!video)
    return <div className="fr-page">{error ? <ErrorNotice error={error} onRetry={refetch} /> : <Spinner />}</div>;

  const { run, result_run_id, files, folder, extension } = video;
  const title = video.title || texts.untitled;
  const openRun = (id: string): void => {
    setVisit({ runId: id, newestId: run.id });
    void refetch();
  };
  const tab =
    files.length === 0
      ? "run"
      : (picked ?? (video.runs.some(({ status }) => status === "completed") ? "result" : "run"));
  const downloads = files.map((kind) => ({
    label: kind === "video" && !video.has_picture ? texts.sound : texts.files[kind],
    onSelect: () => downloadUrl(title + (EXTENSIONS[kind] ?? extension), fileUrl(result_run_id, kind)),
  }));
  const remove = async (): Promise<void> => {
    await deleteVideo(runId);
    await refresh("videos", "list");
    navigate("/videos", { replace: true });
  };
  return (
    <div className="video-page">
      <div className="video-head">
        <IconButton icon={ArrowLeft} label={texts.back} onClick={() => navigate("/videos")} />
        <h1 className="fr-grow fr-truncate">{title}</h1>
        {files.length > 0 && <Menu trigger={<Button icon={Download}>{common.download}</Button>} items={downloads} />}
        {hasEnded(run.status) && <IconButton icon={Trash2} label={common.delete} onClick={() => setIsDeleting(true)} />}
      </div>
      <div className="video-notices fr-stack">
        <ErrorNotice error={tab === "result" && error} onRetry={refetch} />
        <AnalysisNotice video={video} showsRun={tab === "run"} />
      </div>
      <Tabs
        className="video-tabs"
        label={title}
        value={tab}
        onChange={setPicked}
        tabs={[
          files.length > 0 && {
            id: "result",
            label: texts.result,
            content: <VideoResult video={video} />,
          },
          {
            id: "run",
            label: texts.run,
            content: (
              <WorkflowRunViewer runId={visit?.newestId === run.id ? visit.runId : run.id} onOpenRun={openRun} />
            ),
          },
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
