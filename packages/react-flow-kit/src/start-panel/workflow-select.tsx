import type { ReactNode } from "react";
import { useDefinitionList } from "../provider/definitions";
import { useErrorText } from "../ui/error-text";
import { Field } from "../ui/field";
import { useTexts } from "./messages";

/** Picks a workflow by its name. `value` is its id, or "" for none. */
export function WorkflowSelect({ value, onChange }: { value: string; onChange(id: string): void }): ReactNode {
  const texts = useTexts();
  const { data: all = [], error } = useDefinitionList();
  const whyNot = useErrorText(error);
  const groups = [
    { label: texts.yours, members: all.filter(({ source_type }) => source_type !== "system") },
    { label: texts.builtIn, members: all.filter(({ source_type }) => source_type === "system") },
  ].filter(({ members }) => members.length > 0);
  return (
    <Field label={texts.workflow} hint={all.find(({ id }) => id === value)?.description} error={error && whyNot}>
      {(control) => (
        <select
          {...control}
          className="fr-input"
          required
          value={value}
          onChange={({ target }) => onChange(target.value)}
        >
          <option value="">{texts.choose}</option>
          {groups.map(({ label, members }) => (
            <optgroup key={label} label={label}>
              {members.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
      )}
    </Field>
  );
}
