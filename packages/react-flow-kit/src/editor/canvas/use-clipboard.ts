import { type EditableDefinition, graphOf, numberProblemIn } from "@fredica/core/model";
import { useEffect } from "react";
import { useTexts as useFormTexts } from "../../form/messages";
import { type Editor, useEditor } from "../editor-context";
import { useTexts } from "../messages";
import { copyNodes, pasteNodes, readCopied } from "../state/clipboard";
import { findNode, remove } from "../state/edits";
import { freeSpot } from "../state/placement";

/** Copies go below their originals if those are here, and else into the middle of the view. */
export function paste({ store, view }: Editor, copied: EditableDefinition): void {
  const originals = graphOf(copied).vertices.flatMap(({ node }) => findNode(store.definition, node.id)?.position ?? []);
  const corner = originals.reduce(
    (a, b) => ({ x: Math.min(a.x, b.x), y: Math.max(a.y, b.y) }),
    originals[0] ?? view.cardAt(),
  );
  const { definition, nodeIds } = pasteNodes(store.definition, copied, freeSpot(store.definition, corner));
  store.edit(() => definition, { select: { nodes: nodeIds } });
  view.reveal(nodeIds[0] as string);
}

/** The system's clipboard, through the browser's own events, which need no permission. */
export function useClipboard(): void {
  const editor = useEditor();
  const texts = useTexts();
  const { inexactInJson } = useFormTexts();
  useEffect(() => {
    const { view, store, selection, access, notify } = editor;
    const handle = (event: ClipboardEvent): void => {
      const frame = view.frame.current;
      if (!event.clipboardData || !frame?.contains((frame.getRootNode() as Document).activeElement)) return;
      if (event.type === "paste") {
        if (access !== "edit") return;
        const text = event.clipboardData.getData("text/plain");
        const copied = readCopied(text);
        if (!copied) notify(texts.nothingToPaste, "danger");
        else if (numberProblemIn(text)) notify(inexactInJson, "danger");
        else paste(editor, copied);
      } else {
        if (selection.nodes.length === 0) return;
        event.clipboardData.setData("text/plain", copyNodes(store.definition, selection.nodes));
        if (event.type === "cut" && access === "edit") store.edit((before) => remove(before, selection));
        else notify(texts.copied(selection.nodes.length));
      }
      event.preventDefault();
    };
    const stop = new AbortController();
    for (const type of ["copy", "cut", "paste"] as const)
      document.addEventListener(type, handle, { signal: stop.signal });
    return () => stop.abort();
  });
}
