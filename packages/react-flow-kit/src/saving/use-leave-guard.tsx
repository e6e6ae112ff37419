import { type ReactNode, type Ref, useCallback, useEffect, useRef, useState } from "react";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { useTexts } from "./messages";

interface Guarded {
  confirmLeave(): Promise<boolean>;
}

interface Unsaved {
  isDirty: boolean;
  busy: boolean;
  /** Gives undefined if it was not stored. */
  save(): Promise<object | undefined>;
  discard(): void;
}

interface LeaveGuard extends Guarded {
  /** Props for an editor that opens in this one's place, whose unsaved changes count too. */
  child: { handle: Ref<Guarded>; onDirtyChange(isDirty: boolean): void };
  question: ReactNode;
}

function LeaveDialog({ busy, save, discard, onAnswer }: Unsaved & { onAnswer(mayLeave: boolean): void }): ReactNode {
  const texts = useTexts();
  const giveUp = (): void => {
    discard();
    onAnswer(true);
  };
  const footer = (
    <>
      <Button onClick={() => onAnswer(false)}>{texts.keepEditing}</Button>
      <Button onClick={giveUp}>{texts.discard}</Button>
      <Button type="submit" variant="primary" busy={busy}>
        {texts.saveAndLeave}
      </Button>
    </>
  );
  return (
    <Dialog
      title={texts.leaveTitle}
      description={texts.leaveText}
      footer={footer}
      onClose={() => onAnswer(false)}
      onSubmit={async () => onAnswer(!!(await save()))}
    />
  );
}

/** Asks before unsaved changes are left behind: through the browser for the page, and in a dialog within it. */
export function useLeaveGuard(
  unsaved: Unsaved | undefined,
  onDirtyChange: ((isDirty: boolean) => void) | undefined,
): LeaveGuard {
  const isOwnDirty = unsaved?.isDirty ?? false;
  const child = useRef<Guarded>(null);
  const [isChildDirty, setChildDirty] = useState(false);
  const [askers, setAskers] = useState<((mayLeave: boolean) => void)[]>([]);
  const isDirty = isOwnDirty || isChildDirty;
  const latest = useRef({ isOwnDirty, onDirtyChange });
  useEffect(() => {
    latest.current = { isOwnDirty, onDirtyChange };
  });

  useEffect(() => {
    if (!isDirty) return;
    const ask = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener("beforeunload", ask);
    latest.current.onDirtyChange?.(true);
    return () => {
      window.removeEventListener("beforeunload", ask);
      latest.current.onDirtyChange?.(false);
    };
  }, [isDirty]);

  const confirmLeave = useCallback(async () => {
    if ((await child.current?.confirmLeave()) === false) return false;
    // Saving there may have changed this one, which the next render knows.
    await new Promise((resolve) => setTimeout(resolve));
    return !latest.current.isOwnDirty || new Promise<boolean>((resolve) => setAskers((others) => [...others, resolve]));
  }, []);

  const answer = (mayLeave: boolean): void => {
    setAskers([]);
    for (const resolve of askers) resolve(mayLeave);
  };
  const question = askers.length > 0 && unsaved && <LeaveDialog {...unsaved} onAnswer={answer} />;
  return { confirmLeave, child: { handle: child, onDirtyChange: setChildDirty }, question };
}
