import { useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { isSame } from "../state/compare";
import { Saver, type SaveState, type Storage, type Versioned } from "./saver";

export interface SavingOf<Stored extends Versioned, Content> extends SaveState<Stored, Content> {
  saver: Saver<Stored, Content>;
  isDirty: boolean;
}

/** One editor's saver, which starts from `stored`. `content` is what the editor holds now. */
export function useSaver<Stored extends Versioned, Content>(
  storage: () => Storage<Stored, Content>,
  stored: Stored | undefined,
  content: Content,
  onSaved: (stored: Stored) => void,
): SavingOf<Stored, Content> {
  const latest = useRef(storage);
  const [saver] = useState(() => new Saver(() => latest.current(), stored, content));
  useEffect(() => {
    latest.current = storage;
    saver.onSaved = onSaved;
    return () => {
      saver.onSaved = undefined;
    };
  });
  const state = useSyncExternalStore(saver.subscribe, saver.getState, saver.getState);
  // After a save with no answer, what is stored is not known, even if the edits were undone.
  const isDirty = useMemo(
    () => !isSame(content, state.baseline) || state.trouble?.kind === "unanswered",
    [content, state],
  );
  return { ...state, saver, isDirty };
}
