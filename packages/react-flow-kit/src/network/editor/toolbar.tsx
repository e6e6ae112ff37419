import { ArrowLeft, Play, Redo2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../../ui/button";
import { useCommonTexts } from "../../ui/messages";
import { useTexts } from "../messages";
import { useEditing } from "./editor-context";

/** One that is undefined cannot be done now. */
export interface Commands {
  close: (() => void) | undefined;
  undo: (() => void) | undefined;
  redo: (() => void) | undefined;
  save: (() => void) | undefined;
  run(): void;
}

export function Toolbar({ commands }: { commands: Commands }): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const { network, saving, readOnly, edit } = useEditing();
  const { stored, isDirty, busy } = saving;
  const rename = (name: string): void => edit({ ...network, name }, "name");
  return (
    <div className="fr-network-toolbar">
      {commands.close && <IconButton icon={ArrowLeft} label={texts.back} onClick={commands.close} />}
      <h2 className="fr-visually-hidden">{network.name || texts.untitled}</h2>
      <input
        className="fr-network-name"
        aria-label={texts.name}
        maxLength={200}
        readOnly={readOnly}
        value={network.name}
        onChange={({ target }) => rename(target.value)}
        onBlur={() => network.name.trim() === "" && rename(stored?.name ?? texts.untitled)}
      />
      <span role="status" className="fr-muted fr-small">
        {isDirty ? texts.notSaved : stored && texts.savedAs(stored.version)}
      </span>
      {!readOnly && (
        <div className="fr-row">
          <IconButton icon={Undo2} label={texts.undo} disabled={!commands.undo} onClick={commands.undo} />
          <IconButton icon={Redo2} label={texts.redo} disabled={!commands.redo} onClick={commands.redo} />
          <Button busy={busy} disabled={!commands.save} onClick={commands.save}>
            {common.save}
          </Button>
          <Button variant="primary" icon={Play} onClick={commands.run}>
            {texts.run}
          </Button>
        </div>
      )}
    </div>
  );
}
