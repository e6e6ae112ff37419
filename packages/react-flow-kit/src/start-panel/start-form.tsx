import { type Definition, FredicaError, type JsonObject, type Run } from "@fredica/core/model";
import { FlaskConical, Play } from "lucide-react";
import { type FormEvent, type ReactNode, useRef, useState } from "react";
import { SchemaForm } from "../form/schema-form";
import { useCheckedForm } from "../form/use-checked-form";
import { useClient, useKit } from "../provider/fredica-provider";
import { useAction } from "../provider/resources";
import { Button } from "../ui/button";
import { Callout, ErrorNotice } from "../ui/feedback";
import { Field } from "../ui/field";
import { newRequestId } from "../ui/request-id";
import { useTexts } from "./messages";

export interface StartOptions {
  /** The engine looks it up with its `materials`, unless `material` is given too. */
  materialId?: string;
  material?: JsonObject;
  /** What the form holds at first. */
  defaultInputs?: JsonObject;
  onStarted?(run: Run): void;
}

export function StartForm(props: StartOptions & { definition: Definition }): ReactNode {
  const { definition, materialId, material, defaultInputs, onStarted } = props;
  const client = useClient();
  const texts = useTexts();
  const { readOnly } = useKit();
  const form = useCheckedForm(definition.input_schema, defaultInputs);
  const [target, setTarget] = useState("");
  const [needsConsent, setNeedsConsent] = useState(definition.guarded === true);
  const [consents, setConsents] = useState(false);
  const [hasStarted, setHasStarted] = useState(false);
  const unanswered = useRef<{ body: string; request_id: string } | undefined>(undefined);

  const start = useAction(async (isDry: boolean) => {
    setHasStarted(false);
    const inputs = (form.props.value ?? {}) as JsonObject;
    if (!(await form.check(inputs))) return;
    const request = {
      workflow_def_id: definition.id,
      material_id: materialId,
      material,
      inputs,
      target_node_id: target || undefined,
      ...(isDry ? { dry_run: true } : consents && { execute: true }),
    };
    // The same request goes again under the same id, so that a lost answer cannot start a second run.
    const body = JSON.stringify(request);
    if (unanswered.current?.body !== body) unanswered.current = { body, request_id: newRequestId() };
    const run = await client.runs.start({ ...request, request_id: unanswered.current.request_id }).catch((error) => {
      if (error instanceof FredicaError && error.code === "execute_required") setNeedsConsent(true);
      throw error;
    });
    unanswered.current = undefined;
    if (onStarted) onStarted(run);
    else setHasStarted(true);
  });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    start.run(false);
  };

  return (
    <form className="fr-stack" onSubmit={submit}>
      <SchemaForm {...form.props} label={texts.inputs} owner={definition.id} readOnly={readOnly} foldOptional />
      <Field label={texts.stop} hint={target && texts.stopHelp}>
        {(control) => (
          <select
            {...control}
            className="fr-input"
            disabled={readOnly}
            value={target}
            onChange={(event) => setTarget(event.target.value)}
          >
            <option value="">{texts.atTheEnd}</option>
            {definition.nodes.map(({ id, label }) => (
              <option key={id} value={id}>
                {texts.after(label || id)}
              </option>
            ))}
          </select>
        )}
      </Field>
      {needsConsent && !readOnly && (
        <Callout tone="warning" title={texts.guarded}>
          <label className="fr-check">
            <input type="checkbox" checked={consents} onChange={(event) => setConsents(event.target.checked)} />
            {texts.consent}
          </label>
        </Callout>
      )}
      <ErrorNotice error={start.error} />
      {hasStarted && <Callout tone="success">{texts.started}</Callout>}
      {!readOnly && (
        <div className="fr-row fr-end">
          <Button
            icon={FlaskConical}
            title={texts.dryRunHelp}
            disabled={start.busy}
            onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && start.run(true)}
          >
            {texts.dryRun}
          </Button>
          <Button type="submit" variant="primary" icon={Play} busy={start.busy} disabled={needsConsent && !consents}>
            {texts.start}
          </Button>
        </div>
      )}
    </form>
  );
}
