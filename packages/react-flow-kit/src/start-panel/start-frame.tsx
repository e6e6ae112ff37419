import { FlaskConical, Play } from "lucide-react";
import { type ComponentProps, type FormEvent, type ReactNode, useState } from "react";
import { Button } from "../ui/button";
import { Callout } from "../ui/feedback";
import { CheckField } from "../ui/inputs";
import { useTexts } from "./messages";
import { MocksField } from "./mocks-field";
import type { Starting } from "./use-start";

interface StartFrameProps {
  start: Starting;
  mocksOf: ComponentProps<typeof MocksField>["of"];
  /** The heading over the request for consent. */
  guardedTitle: string;
  /** How the last start went. */
  outcome: ReactNode;
  readOnly?: boolean;
  children: ReactNode;
}

/** A form that starts a run, dry or real, around its fields. */
export function StartFrame({ start, mocksOf, guardedTitle, outcome, readOnly, children }: StartFrameProps): ReactNode {
  const texts = useTexts();
  const [consents, setConsents] = useState(false);
  // Whoever has given mocks does not expect those steps to run.
  const mayRun = start.mocks === undefined && (consents || !start.isGuarded);
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    if (mayRun) start.run({ isDry: false });
  };
  if (readOnly) return <div className="fr-stack">{children}</div>;
  return (
    <form className="fr-stack" onSubmit={submit}>
      {children}
      <MocksField start={start} of={mocksOf} />
      {start.isGuarded && (
        <Callout tone="warning" title={guardedTitle}>
          <CheckField label={texts.consent} value={consents} onChange={setConsents} />
        </Callout>
      )}
      {outcome}
      <div className="fr-row fr-end">
        <Button
          icon={FlaskConical}
          title={texts.dryRunHelp}
          disabled={start.busy}
          onClick={({ currentTarget, detail }) =>
            detail < 2 && currentTarget.form?.reportValidity() && start.run({ isDry: true })
          }
        >
          {texts.dryRun}
        </Button>
        <Button type="submit" variant="primary" icon={Play} busy={start.busy} disabled={!mayRun}>
          {texts.start}
        </Button>
      </div>
    </form>
  );
}
