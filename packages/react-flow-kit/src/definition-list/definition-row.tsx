import type { DefinitionSummary } from "@fredica/core/model";
import { ArrowUpCircle, Copy, Download, Ellipsis, GitFork, Lock, Play, Trash2, Workflow, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useFreeName } from "../provider/definitions";
import { useClient, useKit } from "../provider/fredica-provider";
import { useAction, useRefresh } from "../provider/resources";
import { StartPanel } from "../start-panel/material-run-workflow-panel";
import { Badge } from "../ui/badge";
import { Button, IconButton } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { downloadJson } from "../ui/download-file";
import { ErrorNotice } from "../ui/feedback";
import { useFormats } from "../ui/formats";
import { Menu } from "../ui/menu";
import { useCommonTexts } from "../ui/messages";
import { ListRow } from "../ui/page";
import { DeleteDefinitionDialog } from "./delete-definition-dialog";
import { useTexts } from "./messages";
import { UpgradeDialog } from "./upgrade-dialog";
import { useCustomize } from "./use-customize";

export interface ListCallbacks {
  /** Called when a workflow is clicked, and with the new one after Customize, Duplicate or Import. */
  onOpen(definitionId: string): void;
  /** With it, each workflow has a Run button. It is called with the run that was started. */
  onOpenRun?(runId: string): void;
}

const ICONS = { system: Lock, system_fork: GitFork, user: Workflow };

export function DefinitionRow(
  props: ListCallbacks & { definition: DefinitionSummary; parentName: string | undefined },
): ReactNode {
  const { definition, parentName, onOpen, onOpenRun } = props;
  const { id, name, version, source_type: source } = definition;
  const { definitions } = useClient();
  const texts = useTexts();
  const common = useCommonTexts();
  const formats = useFormats();
  const refresh = useRefresh();
  const canWrite = !useKit().readOnly;
  const [dialog, setDialog] = useState<"run" | "delete" | "upgrade">();
  const close = (): void => setDialog(undefined);
  const action = useAction(async (perform: () => Promise<void>) => {
    await perform();
    await refresh("definitions");
  });

  const freeName = useFreeName();
  const makeOwn = useCustomize();
  const customize = async (): Promise<void> => onOpen((await makeOwn(await definitions.get(id))).id);
  const duplicate = async (): Promise<void> =>
    onOpen(
      (await definitions.create({ ...(await definitions.get(id)), id: undefined, name: freeName(texts.copyOf(name)) }))
        .id,
    );
  const download = async (): Promise<void> => downloadJson(name, await definitions.export(id));

  const Icon = ICONS[source];
  const actions = (
    <>
      {canWrite && source === "system" && (
        <Button size="small" icon={Wrench} busy={action.busy} onClick={() => action.run(customize)}>
          {texts.customize}
        </Button>
      )}
      {canWrite && onOpenRun && <IconButton icon={Play} label={texts.run(name)} onClick={() => setDialog("run")} />}
      <Menu
        trigger={<IconButton icon={Ellipsis} label={common.actionsFor(name)} />}
        items={[
          canWrite &&
            source !== "system_fork" && { label: texts.duplicate, icon: Copy, onSelect: () => action.run(duplicate) },
          canWrite &&
            source === "system_fork" && {
              label: texts.upgrade,
              icon: ArrowUpCircle,
              onSelect: () => setDialog("upgrade"),
            },
          { label: texts.export, icon: Download, onSelect: () => action.run(download) },
          canWrite &&
            source !== "system" && {
              label: common.delete,
              icon: Trash2,
              danger: true,
              onSelect: () => setDialog("delete"),
            },
        ]}
      />
      {dialog === "delete" && <DeleteDefinitionDialog definition={definition} onClose={close} />}
      {dialog === "run" && (
        <Dialog title={texts.run(name)} description={definition.description} onClose={close}>
          <StartPanel
            definitionId={id}
            onStarted={(run) => {
              close();
              onOpenRun?.(run.id);
            }}
          />
        </Dialog>
      )}
      {dialog === "upgrade" && <UpgradeDialog fork={definition} onClose={close} />}
      {action.error && (
        <Dialog title={name} onClose={action.reset}>
          <ErrorNotice error={action.error} />
        </Dialog>
      )}
    </>
  );
  return (
    <ListRow
      icon={<Icon />}
      title={
        <button type="button" className="fr-row-link" onClick={() => onOpen(id)}>
          {name}
        </button>
      }
      badges={
        <>
          {source === "system_fork" && (
            <Badge tone="info">{texts.basedOn(parentName ?? definition.parent_def_id ?? "")}</Badge>
          )}
          {definition.draft && <Badge tone="warning">{texts.draft}</Badge>}
        </>
      }
      detail={definition.description}
      aside={source !== "system" && texts.edited(version, formats.relative(definition.updated_at))}
      actions={actions}
    />
  );
}
