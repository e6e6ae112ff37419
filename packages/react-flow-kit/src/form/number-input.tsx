import { numberProblem } from "@fredica/core/model";
import { type InputHTMLAttributes, type ReactNode, useState } from "react";
import { useTexts } from "./messages";

interface NumberInputProps extends Omit<InputHTMLAttributes<HTMLInputElement>, "value" | "onChange"> {
  value: number | undefined;
  onChange(value: number | undefined): void;
}

/** While the text has more digits than a number holds, there is no value and its form cannot be sent. */
export function NumberInput({ value, onChange, ...input }: NumberInputProps): ReactNode {
  const texts = useTexts();
  const [refused, setRefused] = useState<string>();
  const isRefused = refused !== undefined && value === undefined;
  const type = (text: string): void => {
    const isInexact = numberProblem(text) !== undefined;
    setRefused(isInexact ? text : undefined);
    onChange(text === "" || isInexact ? undefined : Number(text));
  };
  return (
    <>
      <input
        {...input}
        ref={(element) => element?.setCustomValidity(isRefused ? texts.inexact : "")}
        type="number"
        step="any"
        aria-invalid={isRefused || input["aria-invalid"]}
        value={isRefused ? refused : (value ?? "")}
        onChange={({ target }) => type(target.value)}
      />
      {isRefused && <div className="fr-field-error">{texts.inexact}</div>}
    </>
  );
}
