import type { Network, NetworkContent } from "@fredica/network/model";
import type { ReactNode } from "react";
import { mergeChanges } from "../../saving/merge";
import { useMergeNotes } from "../../saving/merge-notes";
import { useTexts as useSavingTexts } from "../../saving/messages";
import { Button } from "../../ui/button";
import { useErrorText } from "../../ui/error-text";
import { Callout } from "../../ui/feedback";
import { useCommonTexts } from "../../ui/messages";
import { useTexts } from "../messages";
import { useEditing } from "./editor-context";
import { NETWORK_MERGE } from "./merge-rules";
import { openNetwork } from "./use-network-saving";

/** Says why the last save did not go through, with the ways on from there. */
export function SaveTrouble(): ReactNode {
  const texts = useTexts();
  const savingTexts = useSavingTexts();
  const { retry } = useCommonTexts();
  const { network, saving, edit, select } = useEditing();
  const { trouble, saver, baseline } = saving;
  const whyNot = useErrorText(trouble && "error" in trouble && trouble.error);
  const notesOf = useMergeNotes();
  if (!trouble) return null;

  const button = (label: string, act: () => unknown, variant?: "primary"): ReactNode => (
    <Button size="small" variant={variant} onClick={act}>
      {label}
    </Button>
  );
  const saveCopy = button(savingTexts.saveCopy, () => {
    const copy = { ...network, name: savingTexts.copyOf(network.name) };
    edit(copy);
    return saver.saveCopy(copy);
  });
  const goOnFrom = (theirs: Network, content: NetworkContent): unknown => {
    saver.adopt(theirs, openNetwork(theirs));
    select(undefined);
    edit(content);
    return saver.save(content);
  };

  if (trouble.kind === "conflict") {
    const { theirs } = trouble;
    const { merged, ...notes } = mergeChanges([baseline, network, openNetwork(theirs)], NETWORK_MERGE);
    const actions = (
      <>
        {button(savingTexts.takeTheirs, () => goOnFrom(theirs, openNetwork(theirs)))}
        {saveCopy}
        {button(savingTexts.merge, () => goOnFrom(theirs, merged), "primary")}
      </>
    );
    return (
      <Callout tone="danger" title={savingTexts.conflictTitle(theirs.version)} actions={actions}>
        {notesOf(notes).join("\n") || savingTexts.noClash}
      </Callout>
    );
  }
  if (trouble.kind === "deleted") {
    return (
      <Callout tone="danger" title={texts.deleted} actions={saveCopy}>
        {savingTexts.kept}
      </Callout>
    );
  }
  return (
    <Callout tone="danger" title={savingTexts[trouble.kind]} actions={button(retry, () => saver.save(network))}>
      {whyNot} {savingTexts.kept}
    </Callout>
  );
}
