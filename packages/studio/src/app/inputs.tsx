import { Field } from "@fredica/react-flow-kit";
import type { InputHTMLAttributes, ReactNode } from "react";

interface Labelled<Value> {
  label: string;
  hint?: ReactNode;
  value: Value;
  onChange(value: Value): void;
}

type TextFieldProps = Labelled<string> & { error?: string } & Omit<
    InputHTMLAttributes<HTMLInputElement>,
    keyof Labelled<string>
  >;

export function TextField({ label, hint, error, onChange, ...input }: TextFieldProps): ReactNode {
  return (
    <Field label={label} hint={hint} error={error} required={input.required}>
      {(control) => (
        <input
          className="fr-input"
          autoComplete="off"
          spellCheck={false}
          {...control}
          {...input}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

type SelectProps<Value extends string> = Labelled<Value> & { options: Iterable<readonly [string, string]> };

export function Options({ options }: { options: Iterable<readonly [value: string, label: string]> }): ReactNode {
  return [...options].map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

export function SelectField<Value extends string>({
  label,
  hint,
  value,
  onChange,
  options,
}: SelectProps<Value>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select
          className="fr-input"
          {...control}
          value={value}
          onChange={({ target }) => onChange(target.value as Value)}
        >
          <Options options={options} />
        </select>
      )}
    </Field>
  );
}

export function CheckField({ label, value, onChange }: Labelled<boolean>): ReactNode {
  return (
    <label className="fr-check">
      <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

export function Fold({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <details className="fr-fold">
      <summary>{label}</summary>
      <div className="fr-stack">{children}</div>
    </details>
  );
}
