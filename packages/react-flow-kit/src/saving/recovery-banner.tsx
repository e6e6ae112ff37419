import { History } from "lucide-react";
import type { ReactNode } from "react";
import { isSame } from "../state/compare";
import { Button } from "../ui/button";
import { Callout } from "../ui/feedback";
import { useFormats } from "../ui/formats";
import { type MergeRules, mergeChanges } from "./merge";
import { useMergeNotes } from "./merge-notes";
import { useTexts } from "./messages";
import type { Versioned } from "./saver";
import type { Recovery } from "./use-recovery";

interface RecoveryBannerProps<Content> {
  recovery: Recovery<Content>;
  stored: Versioned | undefined;
  /** What the editor holds now. */
  content: Content;
  rules: MergeRules<Content>;
  /** It must be an edit that can be undone. */
  onRestore(content: Content): void;
}

/** Offers work back that was never saved, or says that this browser could not do so. */
export function RecoveryBanner<Content extends { name: string }>(props: RecoveryBannerProps<Content>): ReactNode {
  const { recovery, stored, content, rules, onRestore } = props;
  const { offer, isFailing } = recovery;
  const texts = useTexts();
  const formats = useFormats();
  const notesOf = useMergeNotes();
  const warning = isFailing && <Callout tone="warning">{texts.noBackup}</Callout>;
  if (!offer) return warning;

  const { backup } = offer;
  const hasMovedOn = stored && !isSame(backup.baseline, content);
  const merge = hasMovedOn
    ? mergeChanges([backup.baseline, backup.content, content], rules, { twinsAreOne: true })
    : undefined;
  const merged = merge?.merged ?? backup.content;
  const restore = (): void => {
    // A later version may hold all of it already.
    if (isSame(merged, content)) offer.decline();
    else offer.accept();
    onRestore(merged);
  };
  const actions = (
    <>
      <Button size="small" onClick={offer.decline}>
        {texts.discard}
      </Button>
      <Button size="small" variant="primary" onClick={restore}>
        {texts.restore}
      </Button>
    </>
  );
  const notes = [
    !stored && (backup.from ? texts.leftOfDeleted : texts.leftOfNew)(String(backup.content.name)),
    stored && stored.version !== backup.from?.version && texts.savedSince(stored.version),
    ...(merge ? notesOf(merge) : []),
  ];
  return (
    <>
      <Callout tone="accent" icon={History} title={texts.leftUnsaved(formats.dateTime(backup.at))} actions={actions}>
        {notes.filter(Boolean).join(" ")}
      </Callout>
      {warning}
    </>
  );
}
