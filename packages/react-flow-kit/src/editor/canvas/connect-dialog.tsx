import { type EdgeInput, type EditableNode, graphOf, nodePorts, typeNames } from "@fredica/core/model";
import { type ReactNode, useState } from "react";
import { useKit } from "../../provider/fredica-provider";
import { useEditor } from "../editor-context";
import { useTexts } from "../messages";
import { type Choice, nodeChoice, PickerDialog } from "../palette/picker";
import { addEdge, findNode } from "../state/edits";
import { useNodeTitle } from "../use-node-title";
import { refusalOf, useRefusalText, withErrorPort } from "./connecting";

/** Asks for what an edge still lacks: its target, what it carries, or the port at one of its ends. */
export function ConnectDialog({ start }: { start: Partial<EdgeInput> }): ReactNode {
  const texts = useTexts();
  const editor = useEditor();
  const { definition, catalogue, store, show, notify } = editor;
  const { translate } = useKit();
  const explain = useRefusalText();
  const titleOf = useNodeTitle();
  const [known, setKnown] = useState(start);

  const extend = (fields: Partial<EdgeInput>): Pick<Choice, "refusal" | "pick"> => {
    const edge = withErrorPort({ ...known, ...fields } as EdgeInput);
    // Another kind of edge may still be possible between two nodes that are joined already.
    const isOpen = (code: string | undefined): boolean =>
      code === "port_needed" || (known.target_node_id === undefined && code !== "cycle");
    return {
      refusal() {
        const refusal = refusalOf(editor, edge);
        return refusal && !isOpen(refusal.code) ? explain(refusal) : undefined;
      },
      pick() {
        if (isOpen(refusalOf(editor, edge)?.code)) return setKnown(edge);
        show(undefined);
        store.edit((before) => addEdge(before, edge));
        notify(texts.connected(titleOf(edge.source_node_id), titleOf(edge.target_node_id)));
      },
    };
  };
  const ports = (id: string | undefined, side: "inputs" | "outputs"): Choice[] =>
    nodePorts(findNode(definition, id) as EditableNode, side, catalogue).map(({ name, schema }) => ({
      id: `port ${name}`,
      label: name,
      detail: typeNames(schema).join(" | "),
      group: texts[side],
      ...extend(side === "inputs" ? { target_handle: name } : { source_handle: name }),
    }));

  const { source_node_id: from = "", target_node_id: to } = known;
  if (to === undefined) {
    const others = graphOf(definition).vertices.filter(({ node }) => node.id !== from);
    const choices = others.map(({ node }) => ({
      ...nodeChoice(node, translate, catalogue),
      ...extend({ target_node_id: node.id }),
    }));
    return <PickerDialog title={texts.connectTo(titleOf(from))} choices={choices} />;
  }
  if (known.source_handle !== undefined) {
    return (
      <PickerDialog
        step="input"
        title={texts.whichInput(titleOf(to), known.source_handle)}
        choices={ports(to, "inputs")}
        empty={texts.noPorts}
      />
    );
  }
  const kinds: Choice[] = [
    { id: "plain", label: texts.runAfter, detail: texts.runAfterHint(titleOf(from)), ...extend({}) },
    {
      id: "error",
      label: texts.runOnError,
      detail: texts.runOnErrorHint(titleOf(from)),
      ...extend({ on_error: true }),
    },
  ];
  const choices = [...(known.target_handle === undefined ? kinds : []), ...ports(from, "outputs")];
  return (
    <PickerDialog
      step="kind"
      title={texts.edgeBetween(titleOf(from), titleOf(to))}
      choices={choices}
      empty={texts.noPorts}
    />
  );
}
