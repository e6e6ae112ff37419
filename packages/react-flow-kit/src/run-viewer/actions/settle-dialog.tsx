import type { ResumeOptions } from "@fredica/core";
import type { Json } from "@fredica/core/model";
import { type ReactNode, useId, useState } from "react";
import { JsonInput } from "../../form/json-input";
import type { Action } from "../../provider/resources";
import { ActionDialog } from "../../ui/dialog";
import { Field } from "../../ui/field";
import { useTexts } from "../messages";
import { useRun } from "../run-context";

interface Verdict {
  node_id: string;
  key: string;
  happened?: boolean;
  receipt?: Json | undefined;
}

/** Asks whether each uncertain effect happened. No answer is picked beforehand, as a wrong one bills twice or never. */
export function SettleDialog({ resume, onClose }: { resume: Action<ResumeOptions>; onClose(): void }): ReactNode {
  const { trace, outline } = useRun();
  const texts = useTexts();
  const id = useId();
  const [verdicts, setVerdicts] = useState(() =>
    [...trace.uncertain].flatMap((node) => node.uncertainEffects.map((key): Verdict => ({ node_id: node.path, key }))),
  );
  const change = (place: number, fields: Partial<Verdict>): void =>
    setVerdicts(verdicts.map((verdict, index) => (index === place ? { ...verdict, ...fields } : verdict)));
  const run = (): void =>
    resume.run({
      settle: verdicts.map(({ receipt, happened = false, ...effect }) => ({
        ...effect,
        happened,
        ...(happened && { receipt }),
      })),
    });
  return (
    <ActionDialog
      title={texts.settleTitle}
      description={texts.settleHelp}
      confirmLabel={texts.resume}
      action={{ ...resume, run }}
      onClose={onClose}
    >
      {verdicts.map(({ node_id, key, happened, receipt }, place) => (
        <fieldset key={`${node_id} ${key}`} className="fr-settle">
          <legend>
            {outline.titleOf(node_id)} <code>{key}</code>
          </legend>
          {[true, false].map((choice) => (
            <label key={String(choice)} className="fr-check">
              <input
                type="radio"
                name={`${id}${place}`}
                required
                checked={happened === choice}
                onChange={() => change(place, { happened: choice })}
              />
              {choice ? texts.happened : texts.didNotHappen}
            </label>
          ))}
          {happened && (
            <Field label={texts.receipt} hint={texts.receiptHelp}>
              {(control) => (
                <JsonInput control={control} value={receipt} onChange={(next) => change(place, { receipt: next })} />
              )}
            </Field>
          )}
        </fieldset>
      ))}
    </ActionDialog>
  );
}
