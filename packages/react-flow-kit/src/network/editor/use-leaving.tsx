import { type ReactNode, useEffect, useState } from "react";
import { useTexts as useSavingTexts } from "../../editor/saving/messages";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { useTexts } from "../messages";

interface Unsaved {
  isDirty: boolean;
  busy: boolean;
  /** Gives whether it was stored. */
  save(): Promise<boolean>;
}

/** Asks before unsaved changes are left behind: through the browser for the page, and in a dialog within it. */
export function useLeaving({ isDirty, busy, save }: Unsaved): { mayLeave(): Promise<boolean>; question: ReactNode } {
  const texts = useSavingTexts();
  const { unsaved } = useTexts();
  const [askers, setAskers] = useState<((mayLeave: boolean) => void)[]>([]);
  useEffect(() => {
    if (!isDirty) return;
    const ask = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener("beforeunload", ask);
    return () => window.removeEventListener("beforeunload", ask);
  }, [isDirty]);

  const answer = (mayLeave: boolean): void => {
    setAskers([]);
    for (const resolve of askers) resolve(mayLeave);
  };
  const footer = (
    <>
      <Button onClick={() => answer(false)}>{texts.keepEditing}</Button>
      <Button onClick={() => answer(true)}>{texts.discard}</Button>
      <Button type="submit" variant="primary" busy={busy}>
        {texts.saveAndLeave}
      </Button>
    </>
  );
  return {
    mayLeave: async () => !isDirty || new Promise<boolean>((resolve) => setAskers((others) => [...others, resolve])),
    question: askers.length > 0 && (
      <Dialog
        title={texts.leaveTitle}
        description={unsaved}
        footer={footer}
        onClose={() => answer(false)}
        onSubmit={async () => answer(await save())}
      />
    ),
  };
}
