import type { Json } from "@fredica/core/model";
import { type ReactNode, useState } from "react";
import { isSame } from "../state/compare";
import { CodeInput } from "./code-input";
import { useTexts } from "./messages";
import { useScope } from "./site";

export interface ValueProps<Value = Json> {
  value: Value | undefined;
  /** `undefined` removes the field. */
  onChange(value: Value | undefined): void;
  readOnly: boolean;
}

/** Any value as JSON, with completion in its placeholders. While the text does not parse, the last value stands. */
export function JsonField({ label, value, onChange, readOnly }: ValueProps & { label: string }): ReactNode {
  const texts = useTexts();
  const [draft, setDraft] = useState<{ text: string; means: Json | undefined; fault?: string }>();
  const { text, fault } =
    draft && isSame(draft.means, value) ? draft : { text: JSON.stringify(value, null, 2) ?? "", fault: undefined };
  const type = (typed: string): void => {
    let means: Json | undefined;
    try {
      means = typed.trim() === "" ? undefined : JSON.parse(typed);
    } catch (error) {
      setDraft({ text: typed, means: value, fault: (error as Error).message });
      return;
    }
    setDraft({ text: typed, means });
    onChange(means);
  };
  return (
    <div className="fr-field">
      <CodeInput
        language="json"
        control={{ "aria-label": label, "aria-invalid": !!fault }}
        scope={useScope()}
        placeholder="JSON"
        {...{ value: text, onChange: type, readOnly }}
      />
      {fault && <div className="fr-field-error">{texts.notJson(fault)}</div>}
    </div>
  );
}
