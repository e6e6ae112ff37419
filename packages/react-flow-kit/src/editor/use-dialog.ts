import { type ReactNode, useEffect, useState } from "react";
import type { CanvasView } from "./canvas/use-canvas-view";

/** The one dialog that is open. If the button that opened it is gone when it closes, the canvas gets the focus. */
export function useDialog(view: CanvasView): [ReactNode, (dialog: ReactNode) => void] {
  const [dialog, show] = useState<ReactNode>();
  const isOpen = !!dialog;
  useEffect(() => {
    if (!isOpen) return;
    return () => void setTimeout(() => document.activeElement === document.body && view.focus());
  }, [isOpen, view]);
  return [dialog, show];
}
