import { graphOf, nodePorts } from "@fredica/core/model";
import { useReactFlow } from "@xyflow/react";
import {
  BetweenHorizontalStart,
  Braces,
  Cable,
  Copy,
  Download,
  FlaskConical,
  History,
  Keyboard,
  ListTree,
  type LucideIcon,
  Maximize,
  Minus,
  Network,
  PanelRight,
  Play,
  Plus,
  Redo2,
  Save,
  Search,
  Settings2,
  SquareDashed,
  StepForward,
  Trash2,
  Undo2,
  Upload,
} from "lucide-react";
import { FIT_ALL } from "../../graph/graph-canvas";
import { layoutDefinition } from "../../graph/layout";
import { useKit } from "../../provider/fredica-provider";
import { ConnectDialog } from "../canvas/connect-dialog";
import { paste } from "../canvas/use-clipboard";
import { useEditor } from "../editor-context";
import { exportWorkflow } from "../files/export-workflow";
import { ImportDialog } from "../files/import-dialog";
import { JsonDialog } from "../files/json-dialog";
import { HistoryDialog } from "../history/history-dialog";
import { useTexts } from "../messages";
import { AddDialog } from "../palette/add-dialog";
import { nodeChoice, PickerDialog } from "../palette/picker";
import { RunDialog } from "../running/run-dialog";
import { copyNodes, readCopied } from "../state/clipboard";
import { findNode, moveNodes, remove } from "../state/edits";
import { cardSizesIn } from "../state/open";
import type { Command, Commands } from "./commands";
import { ShortcutsDialog } from "./shortcuts-dialog";

type Entry = [icon: LucideIcon, keys: string[], enabled: unknown, run: () => unknown, pressed?: boolean];

/** All that the editor can be told to do. Buttons, menus, keys and the list of keys are made from this. */
export function useCommands(): Commands {
  const texts = useTexts();
  const { translate } = useKit();
  const flow = useReactFlow();
  const editor = useEditor();
  const { store, definition, selection, access, saving, catalogue, layout, view, arrange, show, notify } = editor;
  const { history } = store.getState();
  const [canEdit, canChange] = [access === "edit", access !== "read"];
  const canRun = saving && !editor.props.readOnly && definition.nodes.length > 0;
  const ids = [...graphOf(definition).byId.keys()];
  const node = findNode(definition, selection.nodes.length === 1 ? selection.nodes[0] : undefined);
  const id = node?.id ?? "";
  const hasPorts =
    node && [...nodePorts(node, "inputs", catalogue), ...nodePorts(node, "outputs", catalogue)].length > 0;
  const showsPorts = layout.ports.includes(id);
  const removable = selection.edges.length > 0 || selection.nodes.some((each) => !findNode(definition, each)?.locked);

  const find = (): void => {
    const choices = graphOf(definition).vertices.map(({ node: each }) => ({
      ...nodeChoice(each, translate, editor.catalogue),
      pick() {
        show(undefined);
        store.select({ nodes: [each.id] });
        view.reveal(each.id);
      },
    }));
    show(<PickerDialog title={texts.commands.find} choices={choices} />);
  };
  const removeSelected = (): void => {
    store.edit((before) => remove(before, selection));
    view.focus();
  };
  const duplicate = (): void => {
    const copied = readCopied(copyNodes(definition, selection.nodes));
    if (copied) paste(editor, copied);
  };
  const tidy = (): void => {
    store.edit((before) => moveNodes(before, layoutDefinition(before, cardSizesIn(before))));
    view.reset();
  };
  const save = async (): Promise<void> => {
    // Some fields, such as a node's id, take effect when they are left.
    const field = document.activeElement as HTMLElement | null;
    field?.blur();
    field?.focus();
    const saved = await saving?.saver.save(store.definition);
    if (saved) notify(saved.draft ? texts.savedDraft : texts.savedVersion(saved.version));
  };
  const toggleSettings = (): void => {
    arrange({ settings: !showsSettings });
    store.select({});
  };
  const showsSettings = layout.settings && selection.nodes.length + selection.edges.length === 0;
  const togglePorts = (): void =>
    arrange({ ports: showsPorts ? layout.ports.filter((each) => each !== id) : [...layout.ports, id] });
  const focusPanel = (): void =>
    view.frame.current.closest(".fr-editor-body")?.querySelector<HTMLElement>(".fr-panel input")?.focus();

  const entries: Record<keyof Commands, Entry> = {
    add: [Plus, ["A"], canEdit, () => show(<AddDialog />)],
    addAfter: [Plus, [], canEdit && node, () => show(<AddDialog />)],
    insert: [
      BetweenHorizontalStart,
      [],
      canEdit && selection.nodes.length === 0 && selection.edges.length === 1,
      () => show(<AddDialog />),
    ],
    connect: [
      Cable,
      ["C"],
      canEdit && node && ids.length > 1,
      () => show(<ConnectDialog start={{ source_node_id: id }} />),
    ],
    properties: [PanelRight, ["Enter"], node, focusPanel],
    ports: [ListTree, ["P"], canEdit && hasPorts, togglePorts, showsPorts],
    duplicate: [Copy, ["Mod+D"], canEdit && selection.nodes.length > 0, duplicate],
    remove: [Trash2, ["Delete", "Backspace"], canEdit && removable, removeSelected],
    selectAll: [SquareDashed, ["Mod+A"], true, () => store.select({ nodes: ids })],
    undo: [Undo2, ["Mod+Z"], canChange && history.past.length > 0, () => store.undo()],
    redo: [Redo2, ["Mod+Shift+Z", "Mod+Y"], canChange && history.future.length > 0, () => store.redo()],
    find: [Search, ["F", "/"], ids.length > 0, find],
    layout: [Network, ["L"], canChange && ids.length > 1, tidy],
    zoomIn: [Plus, ["+", "="], true, () => flow.zoomIn()],
    zoomOut: [Minus, ["-"], true, () => flow.zoomOut()],
    fit: [Maximize, ["0"], true, () => flow.fitView(FIT_ALL)],
    save: [Save, ["Mod+S"], saving && canChange, save],
    run: [Play, [], canRun, () => show(<RunDialog />)],
    dryRun: [FlaskConical, ["D"], canRun, () => show(<RunDialog dry />)],
    runToHere: [StepForward, ["R"], canRun && node, () => show(<RunDialog targetId={id} />)],
    settings: [Settings2, [], true, toggleSettings, showsSettings],
    history: [History, ["H"], saving?.stored, () => show(<HistoryDialog />)],
    json: [Braces, [], true, () => show(<JsonDialog />)],
    import: [Upload, [], canEdit || (canChange && saving), () => show(<ImportDialog />)],
    export: [Download, [], true, () => exportWorkflow(editor, texts.exportedAlone)],
    help: [Keyboard, ["?"], true, () => show(<ShortcutsDialog commands={commands} />)],
  };
  const commands = Object.fromEntries(
    Object.entries(entries).map(([name, [icon, keys, enabled, run, pressed]]): [string, Command] => {
      const label = texts.commands[name as keyof Commands];
      return [name, { label, icon, keys, enabled: !!enabled, pressed, run: () => void run() }];
    }),
  ) as Commands;
  return commands;
}
