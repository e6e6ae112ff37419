import { FredicaError } from "@fredica/core/model";
import { useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { useAccount } from "../session/account-scope";
import { isSame } from "../state/compare";
import { useTexts } from "./messages";
import { Saver, type SaveState, type Storage, type Versioned } from "./saver";

export interface SavingOf<Stored extends Versioned, Content> extends SaveState<Stored, Content> {
  saver: Saver<Stored, Content>;
  isDirty: boolean;
}

/** A cookie or a token can come to name another customer while the client stays the same. */
function useGuarded<Stored, Content>(storage: () => Storage<Stored, Content>): () => Storage<Stored, Content> {
  const account = useAccount();
  const { otherAccount } = useTexts();
  const checked = async (): Promise<Storage<Stored, Content>> => {
    if (await account.isCurrent()) return storage();
    throw new FredicaError<string>("other_account", otherAccount);
  };
  return () => ({
    get: async (id) => (await checked()).get(id),
    create: async (...write) => (await checked()).create(...write),
    update: async (...write) => (await checked()).update(...write),
  });
}

/** One editor's saver, which starts from `stored`. `content` is what the editor holds now. */
export function useSaver<Stored extends Versioned, Content>(
  storage: () => Storage<Stored, Content>,
  stored: Stored | undefined,
  content: Content,
  onSaved: (stored: Stored) => void,
): SavingOf<Stored, Content> {
  const guarded = useGuarded(storage);
  const latest = useRef(guarded);
  const [saver] = useState(() => new Saver(() => latest.current(), stored, content));
  useEffect(() => {
    latest.current = guarded;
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
