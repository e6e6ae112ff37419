import type { Definition, DefinitionInput, EditableDefinition } from "@fredica/core/model";
import { useEffect, useSyncExternalStore } from "react";
import type { Unapplied, UnappliedTexts } from "../../form/unapplied-texts";
import type { KitClient } from "../../provider/client";
import { useRefresh } from "../../provider/resources";
import type { Storage } from "../../saving/saver";
import { type SavingOf, useSaver } from "../../saving/use-saver";
import type { Editor } from "../editor-context";
import { findNode, slotsOf } from "../state/edits";
import { openDefinition } from "../state/open";

export interface Saving extends SavingOf<Definition, EditableDefinition> {
  /** A text that must be fixed or discarded before the workflow can be saved. */
  blocker: Unapplied | undefined;
}

export function workflowStorage(definitions: KitClient["definitions"]): Storage<Definition, EditableDefinition> {
  return {
    get: (id) => definitions.get(id),
    create: (content, options) => definitions.create({ ...(content as DefinitionInput), ...options }),
    update(content, options, { id, version }, baseline) {
      // In an update, a field that is left out stays as it is.
      const cleared = Object.fromEntries(Object.keys(baseline).map((field) => [field, null]));
      return definitions.update({
        ...cleared,
        ...(content as DefinitionInput),
        id,
        expected_version: version,
        ...options,
      });
    },
  };
}

export function useSaving(
  client: KitClient | undefined,
  stored: Definition | undefined,
  definition: EditableDefinition,
  unapplied: UnappliedTexts,
  onSaved: ((definition: Definition) => void) | undefined,
): Saving | undefined {
  const refresh = useRefresh();
  const storage = (): Storage<Definition, EditableDefinition> => workflowStorage((client as KitClient).definitions);
  const saving = useSaver(storage, stored, definition, (saved) => {
    void refresh("definitions");
    onSaved?.(saved);
  });
  const { all } = useSyncExternalStore(unapplied.subscribe, unapplied.getState, unapplied.getState);
  const blocker = all.find(({ owner }) => owner === undefined || findNode(definition, owner));
  useEffect(() => {
    saving.saver.isHeldBack = !!blocker;
  });
  return client && { ...saving, blocker, isDirty: saving.isDirty || !!blocker };
}

/** Goes on from the version of a fork that an upgrade has stored. */
export function moveOnTo({ saving, store, props }: Editor, stored: Definition): void {
  const opened = openDefinition(stored, saving?.baseline);
  saving?.saver.adopt(stored, opened);
  // An undo would bring back steps that can no longer be saved.
  store.load(opened, { afresh: true });
  props.onSaved?.(stored);
}

/** Leaves the workflow for another that has just been stored. */
export function switchTo({ saving, store, testRun, view, props }: Editor, stored: Definition): void {
  const opened = openDefinition(stored);
  saving?.saver.adopt(stored, opened);
  store.load(opened, { afresh: true });
  testRun.follow(undefined);
  view.reset(stored.source_type === "system_fork" ? slotsOf(opened).at(-1)?.id : undefined);
  testRun.typed.current = {};
  props.onOpenDefinition?.(stored.id);
}
