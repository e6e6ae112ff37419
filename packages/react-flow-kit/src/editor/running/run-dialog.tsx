import { type EditableDefinition, fieldsOf, getOwn, type JsonObject } from "@fredica/core/model";
import { type ReactNode, useRef, useState } from "react";
import { SchemaForm } from "../../form/schema-form";
import { useCheckedForm } from "../../form/use-checked-form";
import { useClient } from "../../provider/fredica-provider";
import { useAction } from "../../provider/resources";
import { ConfirmDialog } from "../../ui/dialog";
import { Callout } from "../../ui/feedback";
import { Field } from "../../ui/field";
import { newRequestId } from "../../ui/request-id";
import { useEditor } from "../editor-context";
import type { Saving } from "../saving/use-saving";
import { findNode } from "../state/edits";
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
  const form = useCheckedForm(definition.input_schema, testRun.run?.inputs ?? {});
  const [materialId, setMaterialId] = useState(testRun.run?.material_id ?? "");
  const [dry_run, setDry] = useState(dry);
  const [isGuarded, setGuarded] = useState(definition.guarded === true);
  const attempt = useRef({ body: "", request_id: "" });

  const start = useAction(async () => {
    const inputs = (form.props.value ?? {}) as JsonObject;
    if (!(await form.check(inputs))) return;
    const saved = access === "read" ? stored : await saver.save(store.definition, { toRun: true });
    if (!saved || saved.draft) {
      if (saver.getState().trouble?.kind !== "conflict") show(undefined);
      if (!saved) return;
      arrange({ problems: true });
      return notify(texts.hasErrors, "danger");
    }
    const request = {
      workflow_def_id: saved.id,
      expected_version: saved.version,
      inputs,
      material_id: materialId.trim() || undefined,
      target_node_id: targetId,
      ...(dry_run ? { dry_run } : isGuarded && { execute: true }),
    };
    // Pressing the button again after no answer must not start a second run.
    const body = JSON.stringify(request);
    if (attempt.current.body !== body) attempt.current = { body, request_id: newRequestId() };
    try {
      const { id } = await client.runs.start({ ...request, request_id: attempt.current.request_id });
      testRun.follow(await client.runs.get(id));
      show(undefined);
    } catch (error) {
      // A sub-workflow is guarded, which the user must be told before it runs.
      if (getOwn(error as JsonObject, "code") !== "execute_required") throw error;
      setGuarded(true);
    }
  });

  const target = findNode(definition, targetId);
  const needsSave = isDirty || !stored;
  const hasInputs = fieldsOf(definition.input_schema).size > 0 || mentions(definition, "inputs");
  return (
    <ConfirmDialog
      title={target ? texts.runTo(target.label || target.id) : dry_run ? texts.dryRun : texts.runTitle}
      description={target && texts.runToText}
      confirmLabel={!dry_run && isGuarded ? texts.runForReal : needsSave ? texts.saveAndRun : texts.start}
      danger={!dry_run && isGuarded}
      busy={start.busy}
      error={start.error}
      onConfirm={start.run}
      onClose={() => show(undefined)}
    >
      {hasInputs && <SchemaForm {...form.props} label={texts.inputs} owner={stored?.id} foldOptional />}
      {mentions(definition, "material") && (
        <Field label={texts.material}>
          {(control) => (
            <input
              {...control}
              className="fr-input"
              value={materialId}
              onChange={({ target: input }) => setMaterialId(input.value)}
            />
          )}
        </Field>
      )}
      <div>
        <label className="fr-check">
          <input type="checkbox" checked={dry_run} onChange={({ target: input }) => setDry(input.checked)} />
          {texts.dryRun}
        </label>
        <p className="fr-field-hint fr-check-hint">{texts.dryRunText}</p>
      </div>
      {isGuarded && !dry_run && <Callout tone="warning">{texts.guarded}</Callout>}
    </ConfirmDialog>
  );
}
