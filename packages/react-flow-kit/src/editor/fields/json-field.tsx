import type { Json } from "@fredica/core/model";
import type { ReactNode } from "react";
import { useTexts as useFormTexts } from "../../form/messages";
import { useJsonText } from "../../form/use-json-text";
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
  const { inexactInJson } = useFormTexts();
  const { text, fault, isInexact, type } = useJsonText(value, onChange);
  return (
    <div className="fr-field">
      <CodeInput
        language="json"
        control={{ "aria-label": label, "aria-invalid": !!fault }}
        scope={useScope()}
        placeholder="JSON"
        {...{ value: text, onChange: type, readOnly }}
      />
      {fault && <div className="fr-field-error">{isInexact ? inexactInJson : texts.notJson(fault)}</div>}
    </div>
  );
}
