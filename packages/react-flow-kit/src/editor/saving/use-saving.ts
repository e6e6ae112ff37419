import type { Definition, DefinitionInput, EditableDefinition } from "@fredica/core/model";
import { useEffect, useSyncExternalStore } from "react";
import type { Unapplied, UnappliedTexts } from "../../form/unapplied-texts";
import type { KitClient } from "../../provider/client";
import { useRefresh } from "../../provider/resources";
import type { Storage } from "../../saving/saver";
import { type SavingOf, useSaver } from "../../saving/use-saver";
import { findNode } from "../state/edits";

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
