import { type EditableDefinition, fieldsOf, getOwn, isObject, type Json, schemaAt } from "@fredica/core/model";
import { type ReactNode, useEffect, useState } from "react";
import { SchemaForm } from "../../form/schema-form";
import { useCheckedForm } from "../../form/use-checked-form";
import { slotTargets } from "../../provider/definitions";
import { useClient } from "../../provider/fredica-provider";
import { useRefresh } from "../../provider/resources";
import { DraftNotice } from "../../start-panel/draft-notice";
import { MocksField } from "../../start-panel/mocks-field";
import { useStart } from "../../start-panel/use-start";
import { ConfirmDialog } from "../../ui/dialog";
import { Callout } from "../../ui/feedback";
import { CheckField, TextField } from "../../ui/inputs";
import { useEditor } from "../editor-context";
import { NewerBanner } from "../saving/newer-banner";
import type { Saving } from "../saving/use-saving";
import { findNode } from "../state/edits";
import { useNodeTitle } from "../use-node-title";
import { useTexts } from "./messages";
import { useKeptMocks } from "./use-kept-mocks";

interface RunDialogProps {
  dry?: boolean;
  targetId?: string;
}

/** The dialog then offers the newer version. */
const isBehind = (error: unknown): boolean => Object(error).code === "version_conflict";

/** Whether to offer a field for it. A wrong guess costs only an empty field. */
function mentions({ nodes, output }: EditableDefinition, namespace: string): boolean {
  return new RegExp(String.raw`\b${namespace}(\??\.|[[%])`).test(JSON.stringify([nodes, output]));
}

/** A value less the fields that its form would not show, such as an input that has been renamed since. */
function shownPart(value: Json, schema: Json | undefined): Json {
  if (Array.isArray(value)) return value.map((item) => shownPart(item, schemaAt(schema, ["0"])));
  if (!isObject(value) || !getOwn(schema, "properties") || isObject(getOwn(schema, "additionalProperties")))
    return value;
  const fields = fieldsOf(schema);
  const shown = Object.entries(value).filter(([name]) => fields.has(name));
  return Object.fromEntries(shown.map(([name, part]) => [name, shownPart(part, fields.get(name))]));
}

/** Saves what is on the canvas, and runs exactly that version. */
export function RunDialog(props: RunDialogProps): ReactNode {
  // Loading a newer version here may bring other inputs.
  return <RunForm key={JSON.stringify(useEditor().definition.input_schema)} {...props} />;
}

function RunForm({ dry = false, targetId }: RunDialogProps): ReactNode {
  const texts = useTexts();
  const client = useClient();
  const { definition, store, access, testRun, show, arrange, notify, ...editor } = useEditor();
  const { saver, isDirty, stored } = editor.saving as Saving;
  const titleOf = useNodeTitle();
  const refresh = useRefresh();
  const { typed } = testRun;
  const { input_schema } = definition;
  const hasInputs = fieldsOf(input_schema).size > 0 || mentions(definition, "inputs");
  const hasMaterial = mentions(definition, "material");
  const form = useCheckedForm(input_schema, shownPart((hasInputs && typed.current.inputs) || {}, input_schema));
  const [materialId, setMaterialId] = useState((hasMaterial && typed.current.materialId) || "");
  const [dry_run, setDry] = useState(dry);
  // Whoever has had mocks in front of them does not expect those steps to run.
  const [hasSeenMocks, setHasSeenMocks] = useState(dry);
  const [dropsMocks, setDropsMocks] = useState(false);

  const send: Parameters<typeof useStart>[2] = async (request, once) => {
    const saved = access === "read" ? stored : await saver.save(store.definition, { toRun: true });
    if (!saved || saved.draft) {
      if (saver.getState().trouble?.kind !== "conflict") show(undefined);
      if (!saved) return;
      arrange({ problems: true });
      return notify(texts.hasErrors, "danger");
    }
    const version = { workflow_def_id: saved.id, expected_version: saved.version };
    const scope = { material_id: materialId.trim() || undefined, target_node_id: targetId };
    const { id } = await client.runs.start(once({ ...request, ...version, ...scope })).catch(async (error) => {
      if (isBehind(error)) await refresh("definitions", "newest");
      throw error;
    });
    testRun.follow(await client.runs.get(id));
    show(undefined);
  };
  const start = useStart(form, definition.guarded === true, send, typed.current.mocks);
  const hasMocksBack = useKeptMocks(stored?.id, start);
  useEffect(() => {
    typed.current = { inputs: form.props.value, mocks: start.mocks, materialId };
  });

  const { isGuarded } = start;
  const target = findNode(definition, targetId);
  const needsSave = isDirty || !stored;
  const ignoresMocks = !dry_run && hasSeenMocks && start.mocks !== undefined;
  const isRisky = ignoresMocks || (!dry_run && isGuarded);
  const changeDry = (isOn: boolean): void => {
    setDry(isOn);
    setHasSeenMocks(true);
  };
  return (
    <ConfirmDialog
      title={target ? texts.runTo(titleOf(target.id)) : dry_run ? texts.dryRun : texts.runTitle}
      description={target && texts.runToText}
      confirmLabel={isRisky ? texts.runForReal : needsSave ? texts.saveAndRun : texts.start}
      danger={isRisky}
      disabled={!hasMocksBack || (ignoresMocks && !dropsMocks)}
      remembersText
      busy={start.busy}
      error={isBehind(start.error) ? undefined : start.error}
      onConfirm={() => start.run({ isDry: dry_run })}
      onClose={() => show(undefined)}
    >
      {stored && <NewerBanner stored={stored} />}
      <DraftNotice ids={slotTargets(definition)} />
      {hasInputs && <SchemaForm {...form.props} label={texts.inputs} owner={stored?.id} foldOptional />}
      {hasMaterial && <TextField label={texts.material} value={materialId} onChange={setMaterialId} />}
      <CheckField label={texts.dryRun} hint={texts.dryRunText} value={dry_run} onChange={changeDry} />
      {dry_run && hasMocksBack && <MocksField start={start} of={definition.nodes} />}
      {ignoresMocks && (
        <Callout tone="warning" title={texts.mocksUnused}>
          <CheckField label={texts.withoutMocks} value={dropsMocks} onChange={setDropsMocks} />
        </Callout>
      )}
      {isGuarded && !dry_run && <Callout tone="warning">{texts.guarded}</Callout>}
    </ConfirmDialog>
  );
}
