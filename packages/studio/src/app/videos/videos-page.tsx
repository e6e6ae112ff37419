import { hasEnded } from "@fredica/core/model";
import {
  Button,
  EmptyState,
  ErrorNotice,
  Page,
  Spinner,
  useCommonTexts,
  useResource,
} from "@fredica/react-flow-kit/ui";
import { Clapperboard, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { VideoList } from "../../video";
import { ModelOffer } from "../models/model-offer";
import { load } from "../studio-api";
import { AddVideoDialog } from "./add-video-dialog";
import { useTexts } from "./messages";
import { useFileDrop } from "./use-file-drop";
import { VideoCard } from "./video-card";

const VIDEOS_AT_A_TIME = 24;

export function VideosPage(): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const [limit, setLimit] = useState(VIDEOS_AT_A_TIME);
  const [isAdding, setIsAdding] = useState(false);
  const [file, setFile] = useState<File>();
  const { data, error, refetch } = useResource(["videos", limit], () => load<VideoList>(`videos?limit=${limit}`), {
    placeholderData: (earlier) => earlier,
    refetchInterval: ({ state }) => (state.data?.items.some(({ run }) => !hasEnded(run.status)) ? 1500 : 10_000),
  });
  useFileDrop((dropped) => {
    setFile(dropped);
    setIsAdding(true);
  });
  const close = (): void => {
    setFile(undefined);
    setIsAdding(false);
  };
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setIsAdding(true)}>
      {texts.add}
    </Button>
  );
  const isEmpty = data?.items.length === 0;
  return (
    <Page title={texts.title} description={texts.description} actions={!isEmpty && add}>
      <ModelOffer />
      <ErrorNotice error={error} onRetry={refetch} />
      {!data && !error && <Spinner />}
      {isEmpty && (
        <div className="videos-none">
          <EmptyState icon={Clapperboard} title={texts.none} actions={add}>
            {texts.noneHelp}
          </EmptyState>
        </div>
      )}
      {data && !isEmpty && (
        <ul className="videos">
          {data.items.map((video) => (
            <VideoCard key={video.run.id} video={video} />
          ))}
        </ul>
      )}
      {data?.has_more && <Button onClick={() => setLimit(limit + VIDEOS_AT_A_TIME)}>{common.loadMore}</Button>}
      {isAdding && <AddVideoDialog file={file} onFile={setFile} onClose={close} />}
    </Page>
  );
}
