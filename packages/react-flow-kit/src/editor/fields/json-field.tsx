import type { Json } from "@fredica/core/model";
import { type ReactNode, useContext } from "react";
import { useTexts as useFormTexts } from "../../form/messages";
import { useJsonText } from "../../form/use-json-text";
import { CodeInput } from "./code-input";
import { useTexts } from "./messages";
import { SiteContext, useScope } from "./site";

export interface ValueProps<Value = Json> {
  value: Value | undefined;
  /** `undefined` removes the field. */
  onChange(value: Value | undefined): void;
  readOnly: boolean;
}

/** Two templates of one node may have fields with the same label. */
export const useFieldName = (label: string): string => `${useContext(SiteContext)?.field} ${label}`;

/** Any value as JSON, with completion in its placeholders. While the text does not parse, the last value stands. */
export function JsonField({ label, value, onChange, readOnly }: ValueProps & { label: string }): ReactNode {
  const texts = useTexts();
  const { inexactInJson } = useFormTexts();
  const { text, fault, isInexact, type } = useJsonText(value, onChange, { name: useFieldName(label), label });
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
