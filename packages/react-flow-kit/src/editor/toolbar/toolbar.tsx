import { ArrowLeft, ChevronRight, CircleCheck, Ellipsis, PanelLeft } from "lucide-react";
import type { ReactNode } from "react";
import { useKit } from "../../provider/fredica-provider";
import { Badge } from "../../ui/badge";
import { Button, IconButton } from "../../ui/button";
import { showKeys } from "../../ui/keys";
import { Menu } from "../../ui/menu";
import { useEditor } from "../editor-context";
import { useTexts } from "../messages";
import { useTexts as useProblemTexts } from "../problems/messages";
import { SeverityIcon } from "../problems/problem-list";
import { CommandButton } from "./command-button";
import type { Commands } from "./commands";

function SaveStatus(): ReactNode {
  const texts = useTexts();
  const { saving, access } = useEditor();
  const stored = saving?.stored;
  if (saving?.isDirty) return <Badge tone="warning">{texts.unsaved}</Badge>;
  if (stored?.draft) return <Badge tone="warning">{texts.draftVersion(stored.version)}</Badge>;
  if (stored) return <Badge>{texts.version(stored.version)}</Badge>;
  return access === "read" && <Badge>{texts.readOnly}</Badge>;
}

function ProblemsButton(): ReactNode {
  const texts = useProblemTexts();
  const { problems, layout, arrange } = useEditor();
  const [worst] = problems.all;
  const label = worst ? texts.count(problems.all.length) : texts.none;
  return (
    <Button
      variant="ghost"
      className="fr-problems-button"
      aria-label={label}
      title={label}
      aria-expanded={layout.problems}
      onClick={() => arrange({ problems: !layout.problems })}
    >
      {worst ? <SeverityIcon severity={worst.severity} /> : <CircleCheck />}
      {worst && problems.all.length}
    </Button>
  );
}

export function Toolbar({ commands }: { commands: Commands }): ReactNode {
  const texts = useTexts();
  const { props, slot, store, definition, access, saving, view, arrange, confirmLeave } = useEditor();
  const parentName = slot?.parentName;
  const { add, undo, redo, settings, history, dryRun, run, save } = commands;
  const name = typeof definition.name === "string" ? definition.name : "";
  const { translate } = useKit();
  const back = async (): Promise<void> => {
    if (await confirmLeave()) props.onClose?.();
  };
  const togglePalette = (): void => {
    const palette = view.frame.current.closest(".fr-editor-body")?.querySelector<HTMLElement>(".fr-palette");
    arrange({ palette: !palette?.offsetWidth });
  };
  const more = [
    dryRun,
    history,
    settings,
    commands.find,
    commands.json,
    commands.import,
    commands.export,
    commands.help,
  ]
    .filter(({ enabled }) => enabled)
    .map(({ label, icon, keys, run: onSelect }) => ({ label, icon, onSelect, hint: keys[0] && showKeys(keys[0]) }));
  const canRun = saving && !props.readOnly;

  return (
    <div className="fr-toolbar">
      <div className="fr-toolbar-title">
        {props.onClose && (
          <IconButton icon={ArrowLeft} label={parentName ? texts.backTo(parentName) : texts.back} onClick={back} />
        )}
        {parentName && (
          <span className="fr-toolbar-parent fr-wide-only">
            <span className="fr-truncate">{parentName}</span>
            <ChevronRight />
          </span>
        )}
        <input
          className="fr-plain-input fr-toolbar-name"
          aria-label={texts.workflowName}
          placeholder={texts.workflowName}
          readOnly={access === "read"}
          value={access === "read" ? translate(name, saving?.stored?.id ?? "") : name}
          onChange={({ target }) => store.edit((before) => ({ ...before, name: target.value }), { typed: true })}
        />
        <SaveStatus />
      </div>
      <div className="fr-toolbar-actions">
        {access === "edit" && (
          <IconButton className="fr-wide-only" icon={PanelLeft} label={texts.palette.toggle} onClick={togglePalette} />
        )}
        {add.enabled && <CommandButton command={add} />}
        {access !== "read" && [undo, redo].map((command) => <CommandButton key={command.label} command={command} />)}
        <ProblemsButton />
        <CommandButton className="fr-wide-only" command={settings} />
        {saving && <CommandButton className="fr-wide-only" command={history} />}
        <Menu trigger={<IconButton icon={Ellipsis} label={texts.more} />} items={more} />
        <span className="fr-toolbar-gap" />
        {canRun && (
          <>
            <Button className="fr-wide-only" icon={dryRun.icon} disabled={!dryRun.enabled} onClick={dryRun.run}>
              {dryRun.label}
            </Button>
            <Button icon={run.icon} disabled={!run.enabled} onClick={run.run}>
              {run.label}
            </Button>
          </>
        )}
        {save.enabled && (
          <Button variant="primary" aria-busy={saving?.busy} title={showKeys("Mod+S")} onClick={save.run}>
            {saving?.busy ? texts.saving : save.label}
          </Button>
        )}
      </div>
    </div>
  );
}
