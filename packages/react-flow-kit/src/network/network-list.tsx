import type { NetworkSummary } from "@fredica/network/model";
import { Copy, Ellipsis, Plus, Trash2, Waypoints } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import { useTexts as useListTexts } from "../definition-list/messages";
import { useKit } from "../provider/fredica-provider";
import { useAction, usePages, useRefresh } from "../provider/resources";
import { Root } from "../provider/root";
import { Session } from "../session/session";
import { Button, IconButton } from "../ui/button";
import { DeleteDialog, Dialog } from "../ui/dialog";
import { EmptyState, ErrorNotice } from "../ui/feedback";
import { useFormats } from "../ui/formats";
import { Menu } from "../ui/menu";
import { useCommonTexts } from "../ui/messages";
import { ListRow, Page, PagedList } from "../ui/page";
import { useNetworks } from "./client";
import { useTexts } from "./messages";

export interface NetworkListProps {
  onOpen(networkId: string): void;
  /** With it, there is a "New network" button. */
  onCreate?(): void;
  className?: string;
  style?: CSSProperties;
}

/** The saved networks, to open, copy and delete. */
export function NetworkList({ className, style, ...props }: NetworkListProps): ReactNode {
  return (
    <Root className={className} style={style}>
      <Session>
        <SavedNetworks {...props} />
      </Session>
    </Root>
  );
}

function SavedNetworks({ onOpen, onCreate }: NetworkListProps): ReactNode {
  const texts = useTexts();
  const networks = useNetworks();
  const { readOnly } = useKit();
  const pages = usePages(["networks", "list"], (cursor) => networks.list({ cursor }));
  const create = !readOnly && onCreate && (
    <Button variant="primary" icon={Plus} onClick={() => onCreate()}>
      {texts.create}
    </Button>
  );
  const empty = (
    <EmptyState icon={Waypoints} title={texts.noneYet}>
      {texts.noneYetHelp}
    </EmptyState>
  );
  return (
    <Page title={texts.title} description={texts.tagline} actions={create}>
      <PagedList pages={pages} empty={empty}>
        {(network) => <Row key={network.id} network={network} onOpen={onOpen} />}
      </PagedList>
    </Page>
  );
}

function Row({ network, onOpen }: { network: NetworkSummary; onOpen(id: string): void }): ReactNode {
  const { id, name, description, version, updated_at } = network;
  const texts = useTexts();
  const listTexts = useListTexts();
  const common = useCommonTexts();
  const formats = useFormats();
  const networks = useNetworks();
  const refresh = useRefresh();
  const { readOnly } = useKit();
  const [isAsking, setAsking] = useState(false);
  const remove = (): Promise<unknown> =>
    networks.delete(id, { expected_version: version }).finally(() => refresh("networks", "list"));
  const duplicate = useAction(async () => {
    const copy = { ...(await networks.get(id)), id: undefined, name: listTexts.copyOf(name), expected_version: 0 };
    onOpen((await networks.save(copy)).id);
    await refresh("networks", "list");
  });
  const actions = (
    <>
      <Menu
        trigger={<IconButton icon={Ellipsis} label={common.actionsFor(name)} />}
        items={[
          { label: listTexts.duplicate, icon: Copy, onSelect: () => duplicate.run() },
          { label: common.delete, icon: Trash2, danger: true, onSelect: () => setAsking(true) },
        ]}
      />
      {isAsking && (
        <DeleteDialog name={name} consequence={texts.deleteHelp} onDelete={remove} onClose={() => setAsking(false)} />
      )}
      {duplicate.error && (
        <Dialog title={name} onClose={duplicate.reset}>
          <ErrorNotice error={duplicate.error} />
        </Dialog>
      )}
    </>
  );
  return (
    <ListRow
      icon={<Waypoints />}
      title={
        <button type="button" className="fr-row-link" onClick={() => onOpen(id)}>
          {name}
        </button>
      }
      detail={description}
      aside={listTexts.edited(version, formats.relative(updated_at))}
      actions={!readOnly && actions}
    />
  );
}
