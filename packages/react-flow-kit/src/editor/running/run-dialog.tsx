import { type EditableDefinition, fieldsOf } from "@fredica/core/model";
import { type ReactNode, useState } from "react";
import { SchemaForm } from "../../form/schema-form";
import { useCheckedForm } from "../../form/use-checked-form";
import { useClient } from "../../provider/fredica-provider";
import { MocksField } from "../../start-panel/mocks-field";
import { useStart } from "../../start-panel/use-start";
import { ConfirmDialog } from "../../ui/dialog";
import { Callout } from "../../ui/feedback";
import { CheckField, TextField } from "../../ui/inputs";
import { useEditor } from "../editor-context";
import type { Saving } from "../saving/use-saving";
import { findNode } from "../state/edits";
import { useNodeTitle } from "../use-node-title";
import { useTexts } from "./messages";

/** Whether to offer a field for it. A wrong guess costs only an empty field. */
function mentions({ nodes, output }: EditableDefinition, namespace: string): boolean {
  return new RegExp(String.raw`\b${namespace}(\??\.|[[%])`).test(JSON.stringify([nodes, output]));
}

/** Saves what is on the canvas, and runs exactly that version. */
export function RunDialog({ dry = false, targetId }: { dry?: boolean; targetId?: string }): ReactNode {
  const texts = useTexts();
  const client = useClient();
  const { definition, store, access, testRun, show, arrange, notify, ...editor } = useEditor();
  const { saver, isDirty, stored } = editor.saving as Saving;
  const titleOf = useNodeTitle();
  const form = useCheckedForm(definition.input_schema, testRun.run?.inputs ?? {});
  const [materialId, setMaterialId] = useState(testRun.run?.material_id ?? "");
  const [dry_run, setDry] = useState(dry);

  const start = useStart(form, definition.guarded === true, async (request, once) => {
    const saved = access === "read" ? stored : await saver.save(store.definition, { toRun: true });
    if (!saved || saved.draft) {
      if (saver.getState().trouble?.kind !== "conflict") show(undefined);
      if (!saved) return;
      arrange({ problems: true });
      return notify(texts.hasErrors, "danger");
    }
    const version = { workflow_def_id: saved.id, expected_version: saved.version };
    const scope = { material_id: materialId.trim() || undefined, target_node_id: targetId };
    const { id } = await client.runs.start(once({ ...request, ...version, ...scope }));
    testRun.follow(await client.runs.get(id));
    show(undefined);
  });

  const { isGuarded } = start;
  const target = findNode(definition, targetId);
  const needsSave = isDirty || !stored;
  const hasInputs = fieldsOf(definition.input_schema).size > 0 || mentions(definition, "inputs");
  return (
    <ConfirmDialog
      title={target ? texts.runTo(titleOf(target.id)) : dry_run ? texts.dryRun : texts.runTitle}
      description={target && texts.runToText}
      confirmLabel={!dry_run && isGuarded ? texts.runForReal : needsSave ? texts.saveAndRun : texts.start}
      danger={!dry_run && isGuarded}
      busy={start.busy}
      error={start.error}
      onConfirm={() => start.run({ isDry: dry_run })}
      onClose={() => show(undefined)}
    >
      {hasInputs && <SchemaForm {...form.props} label={texts.inputs} owner={stored?.id} foldOptional />}
      {mentions(definition, "material") && (
        <TextField label={texts.material} value={materialId} onChange={setMaterialId} />
      )}
      <CheckField label={texts.dryRun} hint={texts.dryRunText} value={dry_run} onChange={setDry} />
      {dry_run && <MocksField start={start} of={definition.nodes} />}
      {isGuarded && !dry_run && <Callout tone="warning">{texts.guarded}</Callout>}
    </ConfirmDialog>
  );
}
