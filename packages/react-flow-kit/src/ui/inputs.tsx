import { Search } from "lucide-react";
import { type InputHTMLAttributes, type ReactNode, useState } from "react";
import { Field } from "./field";

interface Labelled<Value> {
  label: string;
  hint?: ReactNode;
  value: Value;
  onChange(value: Value): void;
  readOnly?: boolean;
}

type TextFieldProps = Labelled<string> & { error?: ReactNode } & Omit<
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

export function TextAreaField({ label, hint, onChange, ...text }: Labelled<string>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <textarea className="fr-input" {...control} {...text} onChange={({ target }) => onChange(target.value)} />
      )}
    </Field>
  );
}

type OptionList = Iterable<readonly [value: string, label: string]>;

export function Options({ options }: { options: OptionList }): ReactNode {
  // A draft may repeat an id.
  return [...new Map(options)].map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

export function SelectField<Value extends string>(props: Labelled<Value> & { options: OptionList }): ReactNode {
  const { label, hint, value, onChange, readOnly, options } = props;
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select
          className="fr-input"
          {...control}
          disabled={readOnly}
          value={value}
          onChange={({ target }) => onChange(target.value as Value)}
        >
          <Options options={options} />
        </select>
      )}
    </Field>
  );
}

export function CheckField({ label, hint, value, onChange, readOnly }: Labelled<boolean>): ReactNode {
  return (
    <div>
      <label className="fr-check">
        <input
          type="checkbox"
          disabled={readOnly}
          checked={value}
          onChange={({ target }) => onChange(target.checked)}
        />
        {label}
      </label>
      {hint && <p className="fr-field-hint fr-check-hint">{hint}</p>}
    </div>
  );
}

export function SearchInput(props: { label: string; value: string; onChange(value: string): void }): ReactNode {
  return (
    <div className="fr-search">
      <Search />
      <input
        className="fr-input"
        type="search"
        aria-label={props.label}
        placeholder={props.label}
        value={props.value}
        onChange={(event) => props.onChange(event.target.value)}
      />
    </div>
  );
}

export function Fold(props: { label: string; startsOpen?: boolean; children: ReactNode }): ReactNode {
  const { label, children } = props;
  const [open] = useState(props.startsOpen);
  return (
    <details className="fr-fold" open={open}>
      <summary>{label}</summary>
      <div className="fr-stack">{children}</div>
    </details>
  );
}
