import { getOwn, isObject, type JsonSchema } from "@fredica/core/model";
import { NETWORK_OUTPUTS, type Network, type NetworkValidation } from "@fredica/network/model";
import { type ReactNode, useMemo, useState } from "react";
import { SchemaForm } from "../../form/schema-form";
import { useCheckedForm } from "../../form/use-checked-form";
import { useResource } from "../../provider/resources";
import { StartFrame } from "../../start-panel/start-frame";
import { useStart } from "../../start-panel/use-start";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Callout, ErrorNotice, Spinner } from "../../ui/feedback";
import { SelectField } from "../../ui/inputs";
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
        <SelectField
          label={texts.kinds.entry}
          options={entries.map((entry) => [entry.id, titleOf(entry)])}
          value={entryId ?? ""}
          onChange={setPicked}
        />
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
  const networks = useNetworks();
  const workflowId = network.entries.find(({ id }) => id === entryId)?.workflow_def_id;
  const declared = validation.contracts.find(({ workflow_def_id }) => workflow_def_id === workflowId)?.input_schema;
  const form = useCheckedForm(useMemo(() => withoutReplies(declared), [declared]));
  const start = useStart(form, false, async (request, once) => {
    const subject = { network_id: network.id, expected_version: network.version, entry_id: entryId };
    onOpenRun((await networks.runs.start(once({ ...request, ...subject }))).id);
  });
  const busyWith = (start.error as { details?: { run_ids?: string[] } } | null)?.details?.run_ids?.[0];
  const outcome =
    busyWith === undefined ? (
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
    );
  return (
    <StartFrame start={start} outcome={outcome} mocksOf={workflowId ?? ""} guardedTitle={texts.guarded}>
      <SchemaForm {...form.props} label={texts.inputs} owner={workflowId} foldOptional />
    </StartFrame>
  );
}
