import { type ReactNode, useEffect } from "react";
import type { Unapplied } from "../../form/unapplied-texts";
import { useTexts } from "../../saving/messages";
import { HELD_BACK } from "../../saving/saver";
import { Button } from "../../ui/button";
import { useErrorText } from "../../ui/error-text";
import { Callout } from "../../ui/feedback";
import { useCommonTexts } from "../../ui/messages";
import { useEditor } from "../editor-context";
import { useNodeTitle } from "../use-node-title";
import { ConflictDialog, saveAsCopy } from "./conflict-dialog";

function UnappliedBanner({ text }: { text: Unapplied }): ReactNode {
  const texts = useTexts();
  const { store, unapplied, arrange } = useEditor();
  const titleOf = useNodeTitle();
  const { owner, label } = text;
  const goThere = (): void => {
    store.select({ nodes: owner === undefined ? [] : [owner] });
    if (owner === undefined) arrange({ settings: true });
  };
  const actions = (
    <>
      <Button size="small" onClick={() => unapplied.replace(text)}>
        {texts.discardText}
      </Button>
      <Button size="small" variant="primary" onClick={goThere}>
        {texts.showText}
      </Button>
    </>
  );
  return (
    <Callout tone="danger" title={texts.refused} actions={actions}>
      {texts.notJson([owner && titleOf(owner), label].filter(Boolean).join(" › "))}
    </Callout>
  );
}

/** Says why the last save did not go through, for as long as that holds. */
export function TroubleBanner(): ReactNode {
  const texts = useTexts();
  const { retry } = useCommonTexts();
  const editor = useEditor();
  const { saving, store, show, definition } = editor;
  const trouble = saving?.trouble;
  const whyNot = useErrorText(trouble && "error" in trouble && trouble.error);
  const theirs = trouble?.kind === "conflict" ? trouble.theirs : undefined;
  useEffect(() => {
    if (theirs) show(<ConflictDialog theirs={theirs} />);
  }, [theirs, show]);
  if (!saving || !trouble) return null;
  if ("error" in trouble && trouble.error === HELD_BACK)
    return saving.blocker && <UnappliedBanner text={saving.blocker} />;

  const banner = (title: string, text: string, action: string, act: () => unknown): ReactNode => (
    <Callout
      tone="danger"
      title={title}
      actions={
        <Button size="small" onClick={act}>
          {action}
        </Button>
      }
    >
      {text}
    </Callout>
  );
  switch (trouble.kind) {
    case "conflict":
      return banner(texts.conflictTitle(trouble.theirs.version), texts.kept, texts.resolve, () =>
        show(<ConflictDialog theirs={trouble.theirs} />),
      );
    case "deleted":
      return banner(texts.deleted, texts.kept, texts.saveCopy, () => saveAsCopy(editor, texts.copyOf(definition.name)));
    default:
      return banner(texts[trouble.kind], `${whyNot} ${texts.kept}`, retry, () => saving.saver.save(store.definition));
  }
}
