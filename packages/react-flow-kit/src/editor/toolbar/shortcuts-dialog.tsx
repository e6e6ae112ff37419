import type { ReactNode } from "react";
import { Dialog } from "../../ui/dialog";
import { showKeys } from "../../ui/keys";
import { useEditor } from "../editor-context";
import { useTexts } from "../messages";
import type { Commands } from "./commands";

export function ShortcutsDialog({ commands }: { commands: Commands }): ReactNode {
  const { shortcuts } = useTexts();
  const { show } = useEditor();
  const rows = [
    [shortcuts.go, "← ↑ → ↓"],
    [shortcuts.extend, "Shift+← ↑ → ↓"],
    [shortcuts.move, "Mod+← ↑ → ↓"],
    [shortcuts.box, `Shift+${shortcuts.drag}`],
    [shortcuts.back, "Esc"],
    [shortcuts.clipboard, "Mod+C, X, V"],
    [shortcuts.complete, "Ctrl+Space"],
    ...Object.values(commands).flatMap(({ label, keys }) => (keys[0] ? [[label, keys[0]]] : [])),
  ];
  return (
    <Dialog size="wide" title={commands.help.label} description={shortcuts.where} onClose={() => show(undefined)}>
      <dl className="fr-shortcuts fr-reading" tabIndex={0}>
        {rows.map(([label, keys]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <kbd>{showKeys(keys as string)}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
