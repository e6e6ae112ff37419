import { useKit } from "../provider/fredica-provider";
import { useEditor } from "./editor-context";
import { findNode } from "./state/edits";

/** Gives a function that names a node as its card does. */
export function useNodeTitle(): (id: string) => string {
  const { definition } = useEditor();
  const { translate } = useKit();
  return (id) => translate(findNode(definition, id)?.label || id, id);
}
