import { hasEnded } from "@fredica/core/model";
import {
  Button,
  EmptyState,
  ErrorNotice,
  Page,
  SearchInput,
  Spinner,
  useCommonTexts,
  useResource,
} from "@fredica/react-flow-kit/ui";
import { Clapperboard, Plus, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { VideoList } from "../../video";
import { FilterSelect } from "../filter-select";
import { ModelOffer } from "../models/model-offer";
import { load } from "../studio-api";
import { useAddressField } from "../use-address-field";
import { useSettled } from "../use-settled";
import { AddVideoDialog } from "./add-video-dialog";
import { withFiles } from "./additions";
import { useTexts } from "./messages";
import { useFileDrop } from "./use-file-drop";
import { VideoCard } from "./video-card";

const VIDEOS_AT_A_TIME = 24;

export function VideosPage(): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const search = useAddressField("search");
  const order = useAddressField("order");
  const shown = useAddressField("shown");
  const [isAdding, setIsAdding] = useState(false);
  const [files, setFiles] = useState<File[]>([]);
  const wanted = useSettled(search.value);
  const limit = Number(shown.value) || VIDEOS_AT_A_TIME;
  const query = String(new URLSearchParams({ limit: String(limit), search: wanted, order: order.value }));
  const { data, error, refetch, isPlaceholderData } = useResource(
    ["videos", "list", query],
    () => load<VideoList>(`videos?${query}`),
    {
      placeholderData: (earlier) => earlier,
      refetchInterval: ({ state }) => (state.data?.items.some(({ run }) => !hasEnded(run.status)) ? 1500 : 10_000),
    },
  );
  useFileDrop((dropped) => {
    setFiles((chosen) => withFiles(chosen, dropped));
    setIsAdding(true);
  });
  const close = (): void => {
    setFiles([]);
    setIsAdding(false);
  };
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setIsAdding(true)}>
      {texts.add}
    </Button>
  );
  const isEmpty = data?.items.length === 0 && !isPlaceholderData && search.value + wanted === "";
  return (
    <Page title={texts.title} description={texts.description} actions={!isEmpty && add}>
      <ModelOffer />
      {data && !isEmpty && (
        <div className="fr-row studio-filters">
          <SearchInput label={texts.searchVideos} {...search} />
          <FilterSelect
            label={texts.order}
            options={Object.entries(texts.orders)}
            {...order}
            value={order.value || "newest"}
          />
        </div>
      )}
      <ErrorNotice error={error} onRetry={refetch} />
      {!data && !error && <Spinner />}
      {isEmpty && (
        <div className="videos-none">
          <EmptyState icon={Clapperboard} title={texts.none} actions={add}>
            {texts.noneHelp}
          </EmptyState>
        </div>
      )}
      {data?.items.length === 0 && !isEmpty && <EmptyState icon={Search} title={texts.noMatch} />}
      {!!data?.items.length && (
        <ul className="videos">
          {data.items.map((video) => (
            <VideoCard key={video.id} video={video} />
          ))}
        </ul>
      )}
      {data?.has_more && (
        <Button onClick={() => shown.onChange(String(limit + VIDEOS_AT_A_TIME))}>{common.loadMore}</Button>
      )}
      {isAdding && <AddVideoDialog files={files} onFiles={setFiles} onClose={close} />}
    </Page>
  );
}
