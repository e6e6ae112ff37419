import { type EditableNode, followFields, type ReadPath } from "@fredica/core/model";
import { useEditor } from "../editor-context";

export function resultPath(node: EditableNode): ReadPath {
  return node.for_each === undefined ? ["context", node.id] : ["context", node.id, null];
}

/** Gives a function to call just after a field of `owner` is renamed. What reads it follows, in the same step of undo. */
export function useFollowRename(owner: ReadPath | undefined): (from: string, to: string) => void {
  const { store, access } = useEditor();
  return (from, to) => {
    // In a fork, the readers are locked.
    if (owner && access === "edit") store.amend((before) => followFields(before, owner, new Map([[from, to]])));
  };
}
