import { type EditableNode, forkMayChange, graphOf, type Json } from "@fredica/core/model";
import { useEditor } from "../editor-context";
import type { ValueProps } from "../fields/json-field";
import { updateNode } from "../state/edits";

/** Gives the value of any field of a node, a way to change it, and whether that is allowed. */
export function useNodeFields(node: EditableNode): (field: keyof EditableNode) => ValueProps {
  const { definition, store, access } = useEditor();
  // The node as it is held, so that a wrong value is shown and can be put right.
  const held = definition.nodes[graphOf(definition).byId.get(node.id)?.position ?? -1] ?? node;
  return (field) => ({
    value: held[field] as Json | undefined,
    onChange: (value) => store.edit((before) => updateNode(before, node.id, { [field]: value }), { typed: true }),
    readOnly: access === "read" || !!node.locked || (access === "fork" && !forkMayChange(field, node)),
  });
}
