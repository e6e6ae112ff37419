import type { EditableNode, InputPort, Json, JsonObject } from "@fredica/core/model";
import { type ReactNode, useMemo } from "react";
import { SchemaForm } from "../../form/schema-form";
import { Field } from "../../ui/field";
import { SelectField } from "../../ui/inputs";
import { JsonField, type ValueProps } from "../fields/json-field";
import { SchemaBuilder } from "../fields/schema-builder";
import { propertiesOf, withProperties } from "../fields/schema-edits";
import { SiteContext } from "../fields/site";
import { TemplateInput } from "../fields/template-input";
import { DurationField } from "./duration-field";
import { useTexts } from "./messages";
import { useNodeFields } from "./use-node-fields";

const LIST = { type: "array" };

function Option({
  label,
  hint,
  type,
  ...value
}: ValueProps & { label: string; hint: string; type: "integer" | "names" }): ReactNode {
  const schema = useMemo(
    (): JsonObject => ({
      ...(type === "names" ? { ...LIST, items: { type: "string" } } : { type }),
      title: label,
      description: hint,
    }),
    [type, label, hint],
  );
  // As a field of an object, a list gets its label too.
  const wrapper = useMemo(() => ({ type: "object", properties: { value: schema } }), [schema]);
  const held: JsonObject = value.value === undefined ? {} : { value: value.value };
  return (
    <SchemaForm
      label={label}
      schema={wrapper}
      value={held}
      readOnly={value.readOnly}
      onChange={(next) => value.onChange((next as JsonObject | undefined)?.value)}
    />
  );
}

/** Declared ports are built like the fields of an object. */
function DeclaredPorts({ node, side }: { node: EditableNode; side: "inputs" | "outputs" }): ReactNode {
  const texts = useTexts();
  const { onChange, readOnly } = useNodeFields(node)(side);
  const change = (schema: Json | undefined): void => {
    const ports = propertiesOf(schema).map(
      ({ required, ...port }): InputPort => (side === "inputs" && required ? { ...port, required } : port),
    );
    onChange(ports.length > 0 ? (ports as Json) : undefined);
  };
  return (
    <div className="fr-section" data-side={side}>
      <h3>{texts.declared[side]}</h3>
      <p className="fr-field-hint">{texts.declaredHint}</p>
      <SchemaBuilder
        label={texts.declared[side]}
        value={withProperties({ type: "object" }, node[side] ?? [])}
        onChange={change}
        readOnly={readOnly}
      />
    </div>
  );
}

/** How a node runs: when, how often, and what happens if it fails. */
export function NodeOptions({ node }: { node: EditableNode }): ReactNode {
  const texts = useTexts();
  const field = useNodeFields(node);
  const [join, forEach] = [field("join"), field("for_each")];
  return (
    <>
      <SelectField
        label={texts.join}
        hint={texts.joinHint}
        options={[
          ["", texts.joins.unset],
          ["any", texts.joins.any],
          ["all", texts.joins.all],
        ]}
        readOnly={join.readOnly}
        value={node.join ?? ""}
        onChange={(next) => join.onChange(next || undefined)}
      />
      {(node.type === "TASK" || node.type === "SUB_WORKFLOW") && (
        <SiteContext.Provider value={{ nodeId: node.id, field: "for_each" }}>
          <Field label={texts.forEach} hint={texts.forEachHint}>
            {(control) =>
              typeof (forEach.value ?? "") === "string" ? (
                <TemplateInput
                  control={control}
                  schema={LIST}
                  readOnly={forEach.readOnly}
                  value={String(forEach.value ?? "")}
                  onChange={(text) => forEach.onChange(text || undefined)}
                />
              ) : (
                <JsonField label={texts.forEach} {...forEach} />
              )
            }
          </Field>
          {(node.for_each ?? node.max_parallel) !== undefined && (
            <Option type="integer" label={texts.maxParallel} hint={texts.maxParallelHint} {...field("max_parallel")} />
          )}
        </SiteContext.Provider>
      )}
      {node.type === "TASK" && (
        <>
          <Option type="integer" label={texts.retries} hint={texts.retriesHint} {...field("max_retries")} />
          {!!(node.max_retries || node.retry_delay_ms) && (
            <DurationField label={texts.retryDelay} hint={texts.retryDelayHint} {...field("retry_delay_ms")} />
          )}
          <DurationField label={texts.timeout} hint={texts.timeoutHint} {...field("timeout_ms")} />
          <Option type="integer" label={texts.priority} hint={texts.priorityHint} {...field("priority")} />
          <Option type="names" label={texts.resources} hint={texts.resourcesHint} {...field("resources")} />
          <DeclaredPorts node={node} side="inputs" />
          <DeclaredPorts node={node} side="outputs" />
        </>
      )}
    </>
  );
}
