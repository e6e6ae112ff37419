import { getOwn, isObject, type JsonObject, type JsonSchema } from "@fredica/core/model";
import { NETWORK_OUTPUTS, type Network, type NetworkValidation } from "@fredica/network/model";
import { FlaskConical, Play } from "lucide-react";
import { type FormEvent, type ReactNode, useMemo, useRef, useState } from "react";
import { SchemaForm } from "../../form/schema-form";
import { useCheckedForm } from "../../form/use-checked-form";
import { useAction, useResource } from "../../provider/resources";
import { useTexts as useStartTexts } from "../../start-panel/messages";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Callout, ErrorNotice, Spinner } from "../../ui/feedback";
import { Field } from "../../ui/field";
import { newRequestId } from "../../ui/request-id";
import { useNetworks } from "../client";
import { titleOf } from "../elements";
import { useTexts } from "../messages";
import { ProblemList } from "./problem-list";

interface StartProps {
  network: Network;
  onOpenRun(id: string): void;
}

export function StartDialog({ onClose, ...props }: StartProps & { onClose(): void }): ReactNode {
  const { network } = props;
  const texts = useTexts();
  const networks = useNetworks();
  const check = useResource(["networks", network.id, "start", network.version], () => networks.validate(network), {
    gcTime: 0,
  });
  const entries = network.entries.filter(({ enabled }) => enabled !== false);
  const [picked, setPicked] = useState<string>();
  const entryId = picked ?? check.data?.entries.find(({ can_start }) => can_start)?.id ?? entries[0]?.id;
  const errors = check.data?.errors.filter(({ entry_ids }) => entry_ids.includes(entryId as string)) ?? [];
  return (
    <Dialog title={texts.runNetwork(network.name)} description={network.description} onClose={onClose}>
      <ErrorNotice error={check.error} onRetry={check.refetch} />
      {check.isLoading && <Spinner />}
      {entryId === undefined && <Callout tone="warning">{texts.noEntry}</Callout>}
      {entries.length > 1 && (
        <Field label={texts.kinds.entry}>
          {(control) => (
            <select
              {...control}
              className="fr-input"
              value={entryId}
              onChange={({ target }) => setPicked(target.value)}
            >
              {entries.map((entry) => (
                <option key={entry.id} value={entry.id}>
                  {titleOf(entry)}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      {errors.length > 0 && <p>{texts.fixFirst}</p>}
      <ProblemList errors={errors} warnings={[]} />
      {check.data && entryId !== undefined && errors.length === 0 && (
        <StartForm key={entryId} {...props} entryId={entryId} validation={check.data} />
      )}
    </Dialog>
  );
}

/** The network fills that input itself. */
function withoutReplies(schema: JsonSchema | null | undefined): JsonSchema | undefined {
  const [properties, required] = [getOwn(schema, "properties"), getOwn(schema, "required")];
  if (!isObject(schema) || !isObject(properties)) return schema ?? undefined;
  const { [NETWORK_OUTPUTS]: _replies, ...asked } = properties;
  const needed = Array.isArray(required) ? required.filter((name) => name !== NETWORK_OUTPUTS) : [];
  return { ...schema, properties: asked, required: needed };
}

function StartForm(props: StartProps & { entryId: string; validation: NetworkValidation }): ReactNode {
  const { network, entryId, validation, onOpenRun } = props;
  const texts = useTexts();
  const startTexts = useStartTexts();
  const networks = useNetworks();
  const workflowId = network.entries.find(({ id }) => id === entryId)?.workflow_def_id;
  const declared = validation.contracts.find(({ workflow_def_id }) => workflow_def_id === workflowId)?.input_schema;
  const form = useCheckedForm(useMemo(() => withoutReplies(declared), [declared]));
  const [consents, setConsents] = useState<boolean>();
  const unanswered = useRef<{ body: string; request_id: string } | undefined>(undefined);

  const start = useAction(async (isDry: boolean) => {
    const inputs = (form.props.value ?? {}) as JsonObject;
    if (!(await form.check(inputs))) return;
    const mode = isDry ? { dry_run: true } : { execute: consents === true };
    const request = { network_id: network.id, expected_version: network.version, entry_id: entryId, inputs, ...mode };
    // The same request goes again under the same id, so that a lost answer cannot start a second run.
    const body = JSON.stringify(request);
    if (unanswered.current?.body !== body) unanswered.current = { body, request_id: newRequestId() };
    try {
      onOpenRun((await networks.runs.start({ ...request, request_id: unanswered.current.request_id })).id);
    } catch (error) {
      if ((error as { code?: string }).code !== "execute_required") throw error;
      setConsents(false);
    }
  });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    start.run(false);
  };
  const busyWith = (start.error as { details?: { run_ids?: string[] } } | null)?.details?.run_ids?.[0];

  return (
    <form className="fr-stack" onSubmit={submit}>
      <SchemaForm {...form.props} label={texts.inputs} owner={workflowId} foldOptional />
      {consents !== undefined && (
        <Callout tone="warning" title={texts.guarded}>
          <label className="fr-check">
            <input type="checkbox" checked={consents} onChange={({ target }) => setConsents(target.checked)} />
            {startTexts.consent}
          </label>
        </Callout>
      )}
      {busyWith === undefined ? (
        <ErrorNotice error={start.error} />
      ) : (
        <Callout
          tone="warning"
          actions={
            <Button size="small" onClick={() => onOpenRun(busyWith)}>
              {texts.watch}
            </Button>
          }
        >
          {texts.inProgress}
        </Callout>
      )}
      <div className="fr-row fr-end">
        <Button
          icon={FlaskConical}
          title={startTexts.dryRunHelp}
          disabled={start.busy}
          onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && start.run(true)}
        >
          {startTexts.dryRun}
        </Button>
        <Button type="submit" variant="primary" icon={Play} busy={start.busy} disabled={consents === false}>
          {startTexts.start}
        </Button>
      </div>
    </form>
  );
}
