import { History } from "lucide-react";
import type { ReactNode } from "react";
import { isSame } from "../state/compare";
import { Button } from "../ui/button";
import { Callout } from "../ui/feedback";
import { useFormats } from "../ui/formats";
import { mergeChanges } from "./merge";
import { useTexts } from "./messages";
import type { Versioned } from "./saver";
import type { Recovery } from "./use-recovery";

interface RecoveryBannerProps<Content> {
  recovery: Recovery<Content>;
  stored: Versioned | undefined;
  /** What the editor holds now. */
  content: Content;
  /** As for `mergeChanges`. */
  lists: readonly (keyof Content & string)[];
  /** It must be an edit that can be undone. */
  onRestore(content: Content): void;
}

/** Offers work back that was never saved, or says that this browser could not do so. */
export function RecoveryBanner<Content extends { name: string }>(props: RecoveryBannerProps<Content>): ReactNode {
  const { recovery, stored, content, lists, onRestore } = props;
  const { offer, isFailing } = recovery;
  const texts = useTexts();
  const formats = useFormats();
  const warning = isFailing && <Callout tone="warning">{texts.noBackup}</Callout>;
  if (!offer) return warning;

  const { backup } = offer;
  const { merged, clashes } = stored
    ? mergeChanges(backup.baseline, backup.content, content, lists)
    : { merged: backup.content, clashes: [] };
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
    clashes.length > 0 && texts.restoreReplaces(clashes.join(", ")),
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
