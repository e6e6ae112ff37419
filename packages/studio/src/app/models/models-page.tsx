import type { SavedModel } from "@fredica/executors-llm";
import {
  Badge,
  Button,
  Callout,
  DeleteDialog,
  EmptyState,
  ErrorNotice,
  IconButton,
  ListRow,
  Menu,
  Page,
  PagedList,
  useAction,
  useCommonTexts,
  useRefresh,
} from "@fredica/react-flow-kit/ui";
import { Ellipsis, Image, KeyRound, MessageSquareText, Pencil, Plus, Sparkles, Star, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { client } from "../client";
import { useSettings } from "../studio-api";
import { useTexts } from "./messages";
import { ModelDialog } from "./model-dialog";
import { TranscriberSection } from "./transcriber-section";
import { useModels } from "./use-models";

export function ModelsPage(): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const refresh = useRefresh();
  const models = useModels();
  const settings = useSettings();
  const [editing, setEditing] = useState<{ model?: SavedModel }>();
  const [deleting, setDeleting] = useState<string>();
  const makeDefault = useAction((model: SavedModel) =>
    client.models
      .save({ ...model, is_default: true, expected_version: model.version })
      .finally(() => refresh("models")),
  );
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
      {texts.add}
    </Button>
  );
  const empty = (
    <EmptyState icon={Sparkles} title={texts.none}>
      {texts.noneHelp}
    </EmptyState>
  );
  return (
    <Page title={texts.title} description={texts.description} actions={add}>
      <ErrorNotice error={makeDefault.error} />
      {settings?.has_chat_model && <Callout tone="neutral">{texts.hostHasOne}</Callout>}
      <PagedList pages={models} empty={empty}>
        {(model) => (
          <ListRow
            key={model.id}
            icon={model.kind === "image" ? <Image /> : <MessageSquareText />}
            title={
              <button type="button" className="fr-row-link" onClick={() => setEditing({ model })}>
                {model.id}
              </button>
            }
            badges={model.is_default && <Badge tone="accent">{texts.default}</Badge>}
            detail={`${model.model} · ${model.base_url}`}
            aside={model.has_api_key && <Badge icon={KeyRound}>{texts.hasKey}</Badge>}
            actions={
              <Menu
                trigger={<IconButton icon={Ellipsis} label={common.actionsFor(model.id)} />}
                items={[
                  { label: common.edit, icon: Pencil, onSelect: () => setEditing({ model }) },
                  !model.is_default && { label: texts.makeDefault, icon: Star, onSelect: () => makeDefault.run(model) },
                  { label: common.delete, icon: Trash2, danger: true, onSelect: () => setDeleting(model.id) },
                ]}
              />
            }
          />
        )}
      </PagedList>
      <TranscriberSection />
      {editing && <ModelDialog model={editing.model} onClose={() => setEditing(undefined)} />}
      {deleting !== undefined && (
        <DeleteDialog
          name={deleting}
          consequence={texts.deleteHelp}
          onDelete={() => client.models.delete(deleting).then(() => refresh("models"))}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </Page>
  );
}
