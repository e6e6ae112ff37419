import { type EditableDefinition, forkMayChange, type Json } from "@fredica/core/model";
import { Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { NodeIcon } from "../../graph/node-icon";
import { patched } from "../../state/patched";
import { CheckField, TextAreaField } from "../../ui/inputs";
import { useEditor } from "../editor-context";
import type { ValueProps } from "../fields/json-field";
import { SchemaSection, TemplateSection } from "../fields/sections";
import { SiteContext } from "../fields/site";
import { useTexts as useEditorTexts } from "../messages";
import { useTexts } from "./messages";
import { PanelFrame } from "./panel-frame";
import { preferredShape } from "./slot-contract";

function Flag({ value, onChange, ...field }: ValueProps & { label: string; hint: string }): ReactNode {
  return <CheckField {...field} value={value === true} onChange={(isOn) => onChange(isOn || undefined)} />;
}

export function WorkflowPanel(): ReactNode {
  const texts = useTexts();
  const { commands } = useEditorTexts();
  const { store, definition, access, problems, slot } = useEditor();
  const field = (name: keyof EditableDefinition): ValueProps => ({
    value: definition[name] as Json | undefined,
    onChange: (value) => store.edit((before) => patched(before, { [name]: value }), { typed: true }),
    readOnly: access === "read" || (access === "fork" && !forkMayChange(name)),
  });
  const description = field("description");
  const inputs = (
    <SchemaSection
      key="inputs"
      defaults
      readAs={["inputs"]}
      title={texts.runInputs}
      hint={texts.runInputsHint}
      {...field("input_schema")}
    />
  );
  const output = (
    <SiteContext.Provider key="output" value={{ field: "output" }}>
      <TemplateSection
        title={texts.output}
        hint={texts.outputHint}
        schema={preferredShape(slot?.wants)}
        {...field("output")}
      />
    </SiteContext.Provider>
  );
  const own = problems.all.filter(({ node_id, edge_id }) => node_id === undefined && edge_id === undefined);
  return (
    <PanelFrame
      findings={own}
      icon={
        <NodeIcon>
          <Workflow />
        </NodeIcon>
      }
      title={<h3>{commands.settings}</h3>}
    >
      <div className="fr-tab-panel fr-stack">
        <TextAreaField
          label={texts.description}
          readOnly={description.readOnly}
          value={String(description.value ?? "")}
          onChange={(text) => description.onChange(text || undefined)}
        />

        {/* A slot has given it its inputs already. */}
        {slot ? [output, inputs] : [inputs, output]}
        <div className="fr-section">
          <Flag label={texts.failFast} hint={texts.failFastHint} {...field("fail_fast")} />
          <Flag label={texts.guarded} hint={texts.guardedHint} {...field("guarded")} />
        </div>
      </div>
    </PanelFrame>
  );
}
