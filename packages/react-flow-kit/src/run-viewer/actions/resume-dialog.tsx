import type { ResumeOptions } from "@fredica/core";
import type { Json } from "@fredica/core/model";
import { type ReactNode, useId, useState } from "react";
import { JsonInput } from "../../form/json-input";
import { useAction } from "../../provider/resources";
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

interface ResumeDialogProps {
  /** The workflow has a newer version. */
  isEdited: boolean;
  onResume(options: ResumeOptions): Promise<void>;
  onClose(): void;
}

/**
 * Asks which version to go on in, and whether each uncertain effect happened. No answer to that is picked beforehand,
 * as a wrong one bills twice or never.
 */
export function ResumeDialog({ isEdited, onResume, onClose }: ResumeDialogProps): ReactNode {
  const { run, trace, outline } = useRun();
  const [takesLatest, setTakesLatest] = useState(isEdited);
  const texts = useTexts();
  const id = useId();
  const [verdicts, setVerdicts] = useState(() =>
    [...trace.uncertain].flatMap((node) => node.uncertainEffects.map((key): Verdict => ({ node_id: node.path, key }))),
  );
  const change = (place: number, fields: Partial<Verdict>): void =>
    setVerdicts(verdicts.map((verdict, index) => (index === place ? { ...verdict, ...fields } : verdict)));
  const resume = useAction(() =>
    onResume({
      // Whoever chooses the new version here means it to run.
      ...(takesLatest && { version: "latest", execute: true }),
      settle: verdicts.map(({ receipt, happened = false, ...effect }) => ({
        ...effect,
        happened,
        ...(happened && { receipt }),
      })),
    }),
  );
  const { code, details } = Object(resume.error);
  const conflict =
    code === "resume_conflict" && texts.resumeConflict(details.node_ids.map((path: string) => outline.titleOf(path)));
  return (
    <ActionDialog
      title={verdicts.length > 0 ? texts.settleTitle : texts.editedTitle}
      description={verdicts.length > 0 && texts.settleHelp}
      confirmLabel={texts.resume}
      action={conflict ? { ...resume, error: new Error(conflict) } : resume}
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
      {isEdited && (
        <fieldset className="fr-settle">
          <legend>{texts.whichVersion}</legend>
          {[true, false].map((choice) => (
            <div key={String(choice)}>
              <label className="fr-check">
                <input
                  type="radio"
                  name={`${id}version`}
                  checked={takesLatest === choice}
                  onChange={() => setTakesLatest(choice)}
                />
                {choice ? texts.newVersion : texts.ownVersion(run.workflow_def_ver)}
              </label>
              {choice && <p className="fr-field-hint fr-check-hint">{texts.newVersionHelp}</p>}
            </div>
          ))}
        </fieldset>
      )}
    </ActionDialog>
  );
}
