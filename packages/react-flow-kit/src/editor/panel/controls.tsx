import type { InputPort, Json, JsonObject } from "@fredica/core/model";
import { type ReactNode, useMemo } from "react";
import { SchemaForm } from "../../form/schema-form";
import { taskName } from "../../graph/task-name";
import { useKit } from "../../provider/fredica-provider";
import { Badge } from "../../ui/badge";
import { Field } from "../../ui/field";
import { useEditor } from "../editor-context";
import { CodeInput } from "../fields/code-input";
import { SchemaBuilder } from "../fields/schema-builder";
import { propertiesOf, withProperties } from "../fields/schema-edits";
import { useScope } from "../fields/site";
import type { ControlProps } from "./control-props";
import { useTexts } from "./messages";
import { Branches } from "./node-connections";

export function TaskAbout({ node }: ControlProps): ReactNode {
  const texts = useTexts();
  const { translate } = useKit();
  const taskType = useEditor().catalogue.taskTypes.get(node.task_type ?? "");
  if (!taskType) return null;
  return (
    <div className="fr-task-about">
      <div className="fr-row">
        <strong className="fr-grow" title={taskType.type}>
          {translate(taskName(taskType.type, taskType), taskType.type)}
        </strong>
        <Badge tone={taskType.effects === "once" ? "warning" : "neutral"}>{texts.effects[taskType.effects]}</Badge>
      </div>
      <p className="fr-muted">{translate(taskType.description ?? "", taskType.type)}</p>
    </div>
  );
}

export function Condition({ node, label, hint, onChange, readOnly }: ControlProps): ReactNode {
  const scope = useScope();
  const value = node.condition_expr ?? "";
  return (
    <>
      <Field label={label} hint={hint}>
        {(control) => (
          <CodeInput
            language="condition"
            wantsValue
            placeholder="ctx.check.score > 0.5"
            {...{ control, scope, value, onChange, readOnly }}
          />
        )}
      </Field>
      <Branches node={node} />
    </>
  );
}

export function PlainValue({
  label,
  hint = "",
  type,
  ...value
}: ControlProps & { type: "integer" | "names" }): ReactNode {
  const schema = useMemo(
    (): JsonObject => ({
      ...(type === "names" ? { type: "array", items: { type: "string" } } : { type }),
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
export function DeclaredPorts({ node, field, label, hint, onChange, readOnly, readAs }: ControlProps): ReactNode {
  const change = (schema: Json | undefined): void => {
    const ports = propertiesOf(schema).map(
      ({ required, ...port }): InputPort => (field === "inputs" && required ? { ...port, required } : port),
    );
    onChange(ports.length > 0 ? (ports as Json) : undefined);
  };
  return (
    <div className="fr-section" data-side={field}>
      <h3>{label}</h3>
      <p className="fr-field-hint">{hint}</p>
      <SchemaBuilder
        value={withProperties({ type: "object" }, (node[field] ?? []) as InputPort[])}
        onChange={change}
        {...{ label, readOnly, readAs }}
      />
    </div>
  );
}
