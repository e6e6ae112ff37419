import type { Definition, EditableDefinition } from "@fredica/core/model";
import { type ReactNode, useMemo } from "react";
import { mergeChanges } from "../../saving/merge";
import { useMergeNotes } from "../../saving/merge-notes";
import { useTexts } from "../../saving/messages";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Callout } from "../../ui/feedback";
import { type Editor, useEditor } from "../editor-context";
import { ChangeList } from "../history/change-list";
import { useTexts as useEditorTexts } from "../messages";
import { unlocked } from "../state/edits";
import { openDefinition } from "../state/open";
import { WORKFLOW_MERGE } from "./merge-rules";
import type { Saving } from "./use-saving";

/** Saves what is on the canvas as a new workflow of the user's own, and goes on with that. */
export async function saveAsCopy({ saving, store, props }: Editor, name: string): Promise<void> {
  const copy = { ...unlocked(store.definition), name };
  store.load(copy);
  const saved = await saving?.saver.saveCopy(copy);
  if (saved) props.onOpenDefinition?.(saved.id);
}

export function ConflictDialog({ theirs }: { theirs: Definition }): ReactNode {
  const texts = useTexts();
  const editor = useEditor();
  const { store, definition, show } = editor;
  const { saver, baseline } = editor.saving as Saving;
  const opened = useMemo(() => openDefinition(theirs, baseline), [theirs, baseline]);
  const merge = useMemo(
    () => mergeChanges([baseline, definition, opened], WORKFLOW_MERGE),
    [baseline, definition, opened],
  );

  const notes = useMergeNotes()(merge);
  const { savedDraft } = useEditorTexts();

  const goOnWith = async (content: EditableDefinition): Promise<void> => {
    show(undefined);
    saver.adopt(theirs, opened);
    store.edit(() => content);
    if ((await saver.save(content))?.draft) editor.notify(savedDraft, "danger");
  };
  const copy = (): void => {
    show(undefined);
    void saveAsCopy(editor, texts.copyOf(definition.name));
  };
  const footer = (
    <>
      <Button onClick={() => goOnWith(opened)}>{texts.takeTheirs}</Button>
      <Button onClick={copy}>{texts.saveCopy}</Button>
      <Button onClick={() => goOnWith(definition)}>{texts.keepMine}</Button>
      <Button variant="primary" onClick={() => goOnWith(merge.merged)}>
        {texts.merge}
      </Button>
    </>
  );
  return (
    <Dialog
      size="wide"
      title={texts.conflictTitle(theirs.version)}
      description={texts.conflictText}
      footer={footer}
      onClose={() => show(undefined)}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it opens unasked, so a key that was on its way must press no button */}
      <div className="fr-stack fr-reading" tabIndex={0}>
        <Callout tone={notes.length > 0 ? "warning" : "success"}>{notes.join("\n") || texts.noClash}</Callout>
        <h3>{texts.theirChanges}</h3>
        <ChangeList before={baseline} after={opened} />
      </div>
    </Dialog>
  );
}
