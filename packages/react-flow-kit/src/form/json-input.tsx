import type { Json } from "@fredica/core/model";
import type { ReactNode } from "react";
import type { ControlProps } from "../ui/field";
import { useTexts } from "./messages";
import { useJsonText } from "./use-json-text";

interface JsonInputProps {
  control: ControlProps;
  /** Tells it from the other fields of its form. */
  name?: string;
  value: Json | undefined;
  onChange(value: Json | undefined): void;
  readOnly?: boolean;
  placeholder?: string;
}

/** Any JSON value, as text. While the text does not parse, the last value stands and its form cannot be sent. */
export function JsonInput({ control, name = "", value, onChange, readOnly, placeholder }: JsonInputProps): ReactNode {
  const texts = useTexts();
  const { text, fault, isInexact, type } = useJsonText(value, onChange, { name, label: name });
  const broken = fault !== undefined;
  const problem = isInexact ? texts.inexactInJson : texts.notJson;
  return (
    <>
      <textarea
        {...control}
        ref={(element) => element?.setCustomValidity(broken ? problem : "")}
        className="fr-input fr-code fr-json-input"
        aria-invalid={broken || control["aria-invalid"]}
        spellCheck={false}
        placeholder={placeholder ?? "JSON"}
        readOnly={readOnly}
        value={text}
        onChange={(event) => type(event.target.value)}
      />
      {broken && <div className="fr-field-error">{problem}</div>}
    </>
  );
}
