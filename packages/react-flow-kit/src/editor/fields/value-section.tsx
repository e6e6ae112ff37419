import { type ReactNode, useId, useState } from "react";
import { useUnapplied } from "../../form/unapplied-texts";
import { JsonField, useFieldName, type ValueProps } from "./json-field";
import { useTexts } from "./messages";

interface SectionProps extends ValueProps {
  title: string;
  hint?: string;
  /** Whether `children` can show the value. If not, it is shown as JSON. */
  fitsForm: boolean;
  /** Its title is already shown, as a field's label. */
  bare?: boolean;
  children: ReactNode;
}

/** A part of the panel that edits one value, in a form or as JSON. */
export function ValueSection({ title, hint, fitsForm, bare, children, ...value }: SectionProps): ReactNode {
  const texts = useTexts();
  const id = useId();
  const [unapplied] = useUnapplied(useFieldName(texts.asJson(title)));
  const [wantsJson, setWantsJson] = useState(!fitsForm || !!unapplied);
  const isJson = wantsJson || !fitsForm;
  return (
    <fieldset className="fr-section" data-bare={bare} aria-labelledby={id}>
      <div className="fr-section-head">
        <h3 id={id} hidden={bare}>
          {title}
        </h3>
        <div className="fr-segments">
          <button
            type="button"
            aria-pressed={!isJson}
            disabled={!fitsForm || !!unapplied}
            onClick={() => setWantsJson(false)}
          >
            {texts.form}
          </button>
          <button type="button" aria-pressed={isJson} onClick={() => setWantsJson(true)}>
            JSON
          </button>
        </div>
      </div>
      {hint && <p className="fr-field-hint">{hint}</p>}
      {isJson ? <JsonField label={texts.asJson(title)} {...value} /> : children}
    </fieldset>
  );
}
