import type { Json } from "@fredica/core/model";
import { type ReactNode, useState } from "react";
import type { ControlProps } from "../ui/field";
import { useTexts } from "./messages";

interface JsonInputProps {
  control: ControlProps;
  value: Json | undefined;
  onChange(value: Json | undefined): void;
  readOnly?: boolean;
  placeholder?: string;
}

const textOf = (value: Json | undefined): string => JSON.stringify(value, null, 2) ?? "";

/** Any JSON value, as text. While the text does not parse, the last value stands and its form cannot be sent. */
export function JsonInput({ control, value, onChange, readOnly, placeholder }: JsonInputProps): ReactNode {
  const texts = useTexts();
  const current = textOf(value);
  const [draft, setDraft] = useState({ text: current, means: current, broken: false });
  const { text, broken } = draft.means === current ? draft : { text: current, broken: false };
  const edit = (typed: string): void => {
    let parsed: Json | undefined;
    try {
      parsed = typed.trim() === "" ? undefined : JSON.parse(typed);
    } catch {
      setDraft({ text: typed, means: current, broken: true });
      return;
    }
    setDraft({ text: typed, means: textOf(parsed), broken: false });
    onChange(parsed);
  };
  return (
    <>
      <textarea
        {...control}
        ref={(element) => element?.setCustomValidity(broken ? texts.notJson : "")}
        className="fr-input fr-code fr-json-input"
        aria-invalid={broken || control["aria-invalid"]}
        spellCheck={false}
        placeholder={placeholder ?? "JSON"}
        readOnly={readOnly}
        value={text}
        onChange={(event) => edit(event.target.value)}
      />
      {broken && <div className="fr-field-error">{texts.notJson}</div>}
    </>
  );
}
