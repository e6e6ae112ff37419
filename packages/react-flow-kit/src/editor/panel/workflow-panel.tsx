import { type EditableDefinition, forkMayChange, type Json } from "@fredica/core/model";
import { Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { NodeIcon } from "../../graph/node-icon";
import { Field } from "../../ui/field";
import { useEditor } from "../editor-context";
import type { ValueProps } from "../fields/json-field";
import { SchemaSection, TemplateSection } from "../fields/sections";
import { useTexts as useEditorTexts } from "../messages";
import { Findings } from "../problems/problem-list";
import { patched } from "../state/edits";
import { useTexts } from "./messages";
import { PanelFrame } from "./panel-frame";

function Flag({ label, hint, value, onChange, readOnly }: ValueProps & { label: string; hint: string }): ReactNode {
  return (
    <div>
      <label className="fr-check">
        <input
          type="checkbox"
          disabled={readOnly}
          checked={value === true}
          onChange={({ target }) => onChange(target.checked || undefined)}
        />
        {label}
      </label>
      <p className="fr-field-hint fr-check-hint">{hint}</p>
    </div>
  );
}

export function WorkflowPanel(): ReactNode {
  const texts = useTexts();
  const { commands } = useEditorTexts();
  const { store, definition, access, problems } = useEditor();
  const field = (name: keyof EditableDefinition): ValueProps => ({
    value: definition[name] as Json | undefined,
    onChange: (value) => store.edit((before) => patched(before, { [name]: value }), { typed: true }),
    readOnly: access === "read" || (access === "fork" && !forkMayChange(name)),
  });
  const description = field("description");
  const own = problems.all.filter(({ node_id, edge_id }) => node_id === undefined && edge_id === undefined);
  return (
    <PanelFrame
      icon={
        <NodeIcon>
          <Workflow />
        </NodeIcon>
      }
      title={<h3>{commands.settings}</h3>}
    >
      <div className="fr-tab-panel fr-stack">
        <Field label={texts.description}>
          {(control) => (
            <textarea
              {...control}
              className="fr-input"
              readOnly={description.readOnly}
              value={String(description.value ?? "")}
              onChange={({ target }) => description.onChange(target.value || undefined)}
            />
          )}
        </Field>
        <SchemaSection defaults title={texts.runInputs} hint={texts.runInputsHint} {...field("input_schema")} />
        <TemplateSection title={texts.output} hint={texts.outputHint} site={{ field: "output" }} {...field("output")} />
        <div className="fr-section">
          <Flag label={texts.failFast} hint={texts.failFastHint} {...field("fail_fast")} />
          <Flag label={texts.guarded} hint={texts.guardedHint} {...field("guarded")} />
        </div>
      </div>
      {own.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <div className="fr-panel-findings" tabIndex={0}>
          <Findings findings={own} />
        </div>
      )}
    </PanelFrame>
  );
}
