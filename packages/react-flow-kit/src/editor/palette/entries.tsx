import type { EditableNode } from "@fredica/core/model";
import { NodeIcon } from "../../graph/node-icon";
import { taskName } from "../../graph/task-name";
import { KIND_VIEWS } from "../../kinds/kind-views";
import { useKit } from "../../provider/fredica-provider";
import { useWords } from "../../provider/messages";
import { type Editor, useEditor } from "../editor-context";
import { useTexts } from "../messages";
import { addNode, type Insertion } from "../state/add-node";
import type { Choice } from "./picker";

export const DRAGGED_ENTRY = "application/x-fredica-node";

/** Without a place of its own, a node follows the selected node or goes into the selected edge. */
export function insertNode({ store, view }: Editor, node: EditableNode, insertion?: Insertion): void {
  const { nodes, edges } = store.getState().selection;
  const beside =
    nodes.length === 1
      ? { loose: { source_node_id: nodes[0] } }
      : { through: nodes.length === 0 ? edges[0] : undefined };
  const { definition, id } = addNode(store.definition, node, insertion ?? beside, view.cardAt());
  store.edit(() => definition, { select: { nodes: [id] } });
  if (definition.nodes.length === 1 && !insertion?.at) view.reset();
  view.focus();
}

/** All that can be added, less what the host leaves out or an executor hides. */
export function useEntries(insertion?: Insertion): Choice[] {
  const texts = useTexts();
  const say = useWords();
  const { translate } = useKit();
  const editor = useEditor();
  const entry = (group: string, label: string, detail: string | undefined, node: EditableNode): Choice[] => {
    if (editor.props.palette?.(node.task_type ?? node.type ?? "") === false) return [];
    const pick = (): void => {
      editor.show(undefined);
      insertNode(editor, node, insertion);
    };
    const icon = <NodeIcon kind={node.type} taskType={node.task_type} />;
    const onDragStart: Choice["onDragStart"] = (event) =>
      event.dataTransfer.setData(DRAGGED_ENTRY, JSON.stringify(node));
    return [
      {
        id: `${group} ${node.task_type ?? node.id}`,
        group,
        label,
        detail,
        keywords: node.task_type ?? node.type,
        icon,
        pick,
        onDragStart,
      },
    ];
  };
  const { flow, tasks } = texts.palette;
  const offered = [...editor.catalogue.taskTypes.values()]
    .filter(({ hidden }) => !hidden)
    .map((each) => ({ ...each, category: each.category ?? "", title: taskName(each.type, each) }))
    .sort((a, b) => a.category.localeCompare(b.category) || a.title.localeCompare(b.title));
  return [
    ...Object.values(KIND_VIEWS).flatMap(({ name, entries }) =>
      entries.map(({ label = name, hint, blank }) => entry(flow, say(label), say(hint), blank)),
    ),
    ...offered.map(({ type, title, description, category }) => {
      const id = type
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, "_")
        .slice(0, 190);
      const group = category ? translate(category, "category") : tasks;
      return entry(group, translate(title, type), description && translate(description, type), {
        id,
        type: "TASK",
        task_type: type,
      });
    }),
  ].flat();
}
