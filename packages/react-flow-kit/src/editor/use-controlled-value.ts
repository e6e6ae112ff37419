import { type DefinitionInput, type EditableDefinition, readEditable } from "@fredica/core/model";
import { useEffect, useRef, useState } from "react";
import { isSame } from "../state/compare";
import type { WorkflowDefinitionEditorProps } from "./editor-props";
import { openDefinition } from "./state/open";
import type { WorkflowStore } from "./state/workflow-store";

/** The fields of a value that are no part of its content, such as `id` and `version`. */
function stampOf(value: DefinitionInput | undefined): object {
  if (!value) return {};
  const content = readEditable({ ...value, nodes: [], edges: [] });
  return Object.fromEntries(Object.entries(value).filter(([field]) => !Object.hasOwn(content, field)));
}

/** Tells the host of each edit and, if it keeps the value, shows what it passes back. Gives why that cannot be drawn. */
export function useControlledValue(store: WorkflowStore, props: WorkflowDefinitionEditorProps): unknown {
  const { value, defaultValue, onChange } = props;
  // State, so that the effect below runs after an edit that the host did not take.
  const [sent, setSent] = useState<{ value: DefinitionInput; definition: EditableDefinition }>();
  const [error, setError] = useState<unknown>();
  const seen = useRef({ value, sent });

  useEffect(() => {
    store.onEdit = (definition) => {
      if (!onChange && !value) return;
      const next = { ...stampOf(value ?? defaultValue), ...definition } as DefinitionInput;
      setSent({ value: next, definition });
      onChange?.(next);
    };
  }, [store, value, defaultValue, onChange]);

  useEffect(() => {
    const isOld = seen.current.sent === sent && isSame(seen.current.value, value);
    seen.current = { value, sent };
    if (!value || isOld || (sent?.definition === store.definition && isSame(sent.value, value))) return;
    try {
      const next = openDefinition(value, store.definition);
      if (!isSame(next, store.definition)) store.load(next);
      setError(undefined);
    } catch (unreadable) {
      setError(unreadable);
    }
  }, [store, value, sent]);

  return error;
}
