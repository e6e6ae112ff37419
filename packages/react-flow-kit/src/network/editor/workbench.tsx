import type { Network, NetworkContent } from "@fredica/network/model";
import { ReactFlowProvider } from "@xyflow/react";
import { type KeyboardEvent, type ReactNode, type Ref, useImperativeHandle, useRef, useState } from "react";
import { useKit } from "../../provider/fredica-provider";
import { useRefresh } from "../../provider/resources";
import { RecoveryBanner } from "../../saving/recovery-banner";
import { useLeaveGuard } from "../../saving/use-leave-guard";
import { useRecovery } from "../../saving/use-recovery";
import { record, redo, startHistory, undo } from "../../state/history";
import { Dialog } from "../../ui/dialog";
import { FaultBoundary } from "../../ui/fault-boundary";
import { ErrorNotice } from "../../ui/feedback";
import { nameOfKeystroke } from "../../ui/keys";
import { elementAt, keyOf, type Place } from "../elements";
import { useTexts } from "../messages";
import { NetworkRunViewer } from "../viewer/network-run-viewer";
import { EditingContext, type NetworkEditing } from "./editor-context";
import type { NetworkEditorHandle, NetworkEditorProps } from "./editor-props";
import { EditorStage } from "./editor-stage";
import { blankNetwork, remove, update } from "./edits";
import { ElementPanel } from "./element-panel";
import { ElementWorkflow } from "./element-workflow";
import { NETWORK_MERGE } from "./merge-rules";
import { OverviewPanel } from "./overview-panel";
import { SaveTrouble } from "./save-trouble";
import { StartDialog } from "./start-dialog";
import { type Commands, Toolbar } from "./toolbar";
import { openNetwork, useNetworkSaving } from "./use-network-saving";
import { useValidation } from "./use-validation";

interface WorkbenchProps extends NetworkEditorProps {
  stored: Network | undefined;
  handle: Ref<NetworkEditorHandle>;
}

/** Holds the state of one network editor, and hands it to its parts. */
export function Workbench({
  stored,
  handle,
  onSaved,
  onOpenRun,
  onClose,
  onDirtyChange,
  ...props
}: WorkbenchProps): ReactNode {
  const texts = useTexts();
  const kit = useKit();
  const refresh = useRefresh();
  const readOnly = props.readOnly ?? kit.readOnly;
  const [history, setHistory] = useState(() =>
    startHistory(stored ? openNetwork(stored) : blankNetwork(texts.untitled)),
  );
  const network = history.present;
  const [chosen, select] = useState<Place>();
  const [starting, setStarting] = useState<Network>();
  const [watched, setWatched] = useState<string>();
  const [opened, setOpened] = useState<{ place: Place; id: string | undefined }>();
  const frame = useRef<HTMLDivElement>(null);

  const { validation, error: checkError, retry } = useValidation(network);
  const saving = useNetworkSaving(stored, network, (saved) => {
    void refresh("networks", "list");
    onSaved?.(saved);
  });
  const save = (): Promise<Network | undefined> => saving.saver.save(network);
  const recovery = useRecovery("network", readOnly ? undefined : saving, network);
  const { confirmLeave, child, question } = useLeaveGuard(
    { ...saving, save, discard: recovery.discard },
    onDirtyChange,
  );
  useImperativeHandle(handle, () => ({ confirmLeave }), [confirmLeave]);

  const change = (edit: (before: NetworkContent) => NetworkContent, group?: string): void =>
    setHistory((before) => record(before, edit(before.present), group));
  const element = elementAt(network, chosen);
  const selected = element && chosen;
  const editing: NetworkEditing = {
    ...{ network, selected, readOnly, validation, saving },
    edit: (next, group) => change(() => next, group),
    editAndSelect({ network: next, place }) {
      change(() => next);
      select(place);
    },
    select(place) {
      // The control that had the focus is about to go, and the keys must still reach the editor.
      if (document.activeElement?.closest(".fr-network-panel")) frame.current?.focus();
      select(place);
    },
    openWorkflow: (place, id) => setOpened({ place, id }),
    openRun(id) {
      setStarting(undefined);
      (onOpenRun ?? setWatched)(id);
    },
  };
  const commands: Commands = {
    close: onClose && (async () => (await confirmLeave()) && onClose()),
    undo: history.past.length > 0 ? () => setHistory(undo) : undefined,
    redo: history.future.length > 0 ? () => setHistory(redo) : undefined,
    save: saving.isDirty || !saving.stored ? save : undefined,
    run: async () => setStarting(await save()),
  };

  const onKeyDown = (event: KeyboardEvent<HTMLDivElement>): void => {
    const target = event.target as HTMLElement;
    // A dialog's keys come up through React, though it is not inside this element.
    if (readOnly || !event.currentTarget.contains(target)) return;
    const key = nameOfKeystroke(event.nativeEvent);
    if (key === "Mod+S") commands.save?.();
    else if (target.closest("input, textarea, select")) return;
    else if (key === "Mod+Y" || key === "Mod+Shift+Z") commands.redo?.();
    else if (key === "Mod+Z") commands.undo?.();
    else if (key === "Escape") editing.select(undefined);
    else if (selected && /^(Mod\+)?(Delete|Backspace)$/.test(key) && target.closest(".fr-network-canvas")) {
      change((before) => remove(before, selected));
      select(undefined);
      frame.current?.focus();
    } else return;
    event.preventDefault();
  };

  return (
    <EditingContext.Provider value={editing}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the controls inside it */}
      <div
        ref={frame}
        className="fr-network-frame"
        tabIndex={-1}
        data-hidden={!!opened || undefined}
        onKeyDown={onKeyDown}
      >
        <Toolbar commands={commands} />
        <div className="fr-run-notices">
          <SaveTrouble />
          <RecoveryBanner
            recovery={recovery}
            stored={saving.stored}
            content={network}
            rules={NETWORK_MERGE}
            onRestore={(restored) => {
              change(() => restored);
              select(undefined);
            }}
          />
          {!saving.trouble && <ErrorNotice error={checkError} onRetry={retry} />}
        </div>
        <div className="fr-network-body">
          <FaultBoundary resetKey={network}>
            <ReactFlowProvider>
              <EditorStage />
            </ReactFlowProvider>
          </FaultBoundary>
          <aside className="fr-network-panel" aria-label={selected ? texts.properties : texts.overview}>
            <FaultBoundary resetKey={selected}>
              {element && selected ? (
                <ElementPanel key={keyOf(selected)} place={selected} element={element} />
              ) : (
                <OverviewPanel />
              )}
            </FaultBoundary>
          </aside>
        </div>
      </div>
      {opened && (
        <ElementWorkflow
          {...opened}
          {...child}
          onSaved={(workflow_def_id) =>
            change((before) =>
              elementAt(before, opened.place)?.workflow_def_id === workflow_def_id
                ? before
                : update(before, opened.place, { workflow_def_id }),
            )
          }
          onClose={() => {
            setOpened(undefined);
            requestAnimationFrame(() => frame.current?.focus());
          }}
        />
      )}
      {starting && (
        <FaultBoundary resetKey={starting}>
          <StartDialog network={starting} onOpenRun={editing.openRun} onClose={() => setStarting(undefined)} />
        </FaultBoundary>
      )}
      {watched && (
        <Dialog size="full" title={texts.runOf(network.name)} onClose={() => setWatched(undefined)}>
          <NetworkRunViewer runId={watched} />
        </Dialog>
      )}
      {question}
    </EditingContext.Provider>
  );
}
