import type { Definition, EditableDefinition } from "@fredica/core/model";
import { useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import type { KitClient } from "../../provider/client";
import { useRefresh } from "../../provider/resources";
import type { Editor } from "../editor-context";
import { isSame } from "../state/compare";
import { openDefinition } from "../state/open";
import { Saver, type SaveState } from "./saver";

export interface Saving extends SaveState {
  saver: Saver;
  isDirty: boolean;
}

export function useSaving(
  client: KitClient | undefined,
  stored: Definition | undefined,
  definition: EditableDefinition,
  onSaved: ((definition: Definition) => void) | undefined,
): Saving | undefined {
  const refresh = useRefresh();
  const latest = useRef(client);
  const [saver] = useState(() => new Saver(() => (latest.current as KitClient).definitions, stored, definition));
  useEffect(() => {
    latest.current = client;
    saver.onSaved = (saved) => {
      void refresh("definitions");
      onSaved?.(saved);
    };
    return () => {
      saver.onSaved = undefined;
    };
  }, [saver, client, refresh, onSaved]);
  const state = useSyncExternalStore(saver.subscribe, saver.getState, saver.getState);
  // After a save with no answer, what is stored is not known, even if the edits were undone.
  const isDirty = useMemo(
    () => !isSame(definition, state.baseline) || state.trouble?.kind === "unanswered",
    [definition, state],
  );
  return client && { ...state, saver, isDirty };
}

/** Leaves the workflow for another that has just been stored. */
export function switchTo({ saving, store, testRun, view, props }: Editor, stored: Definition): void {
  const opened = openDefinition(stored);
  saving?.saver.adopt(stored, opened);
  store.load(opened, { afresh: true });
  testRun.follow(undefined);
  view.reset();
  props.onOpenDefinition?.(stored.id);
}
