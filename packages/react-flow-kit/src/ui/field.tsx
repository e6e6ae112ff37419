import { type ReactNode, useId } from "react";

/** What ties a control to its label, hint and error. */
export interface ControlProps {
  id: string;
  "aria-labelledby": string;
  "aria-describedby": string | undefined;
  "aria-invalid": true | undefined;
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  required?: boolean;
  /** Small buttons at the end of the label's line. */
  actions?: ReactNode;
  children(control: ControlProps): ReactNode;
}

export function Field({ label, hint, error, required, actions, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  return (
    <div className="fr-field">
      <div className="fr-field-head">
        <label id={`${id}label`} htmlFor={id} data-required={required || undefined}>
          {label}
        </label>
        {actions}
      </div>
      {children({
        id,
        "aria-labelledby": `${id}label`,
        "aria-describedby": note ? `${id}note` : undefined,
        "aria-invalid": error ? true : undefined,
      })}
      {note && (
        <div id={`${id}note`} className={error ? "fr-field-error" : "fr-field-hint"} role={error ? "alert" : undefined}>
          {note}
        </div>
      )}
    </div>
  );
}
