import type { EditableNode } from "@fredica/core/model";
import type { ReactNode } from "react";
import { taskName } from "../../graph/task-name";
import { useKit } from "../../provider/fredica-provider";
import { Badge } from "../../ui/badge";
import { Field } from "../../ui/field";
import { useEditor } from "../editor-context";
import { CodeInput } from "../fields/code-input";
import { SchemaSection } from "../fields/sections";
import { SiteContext, useScope } from "../fields/site";
import { DurationField } from "./duration-field";
import { useTexts } from "./messages";
import { Branches } from "./node-connections";
import { PayloadSection } from "./payload-section";
import { SlotSetup } from "./slot-setup";
import { useNodeFields } from "./use-node-fields";

type Props = { node: EditableNode };

function TaskSetup({ node }: Props): ReactNode {
  const texts = useTexts();
  const { translate } = useKit();
  const taskType = useEditor().catalogue.taskTypes.get(node.task_type ?? "");
  return (
    <>
      {taskType && (
        <div className="fr-task-about">
          <div className="fr-row">
            <strong className="fr-grow" title={taskType.type}>
              {translate(taskName(taskType.type, taskType), taskType.type)}
            </strong>
            <Badge tone={taskType.effects === "once" ? "warning" : "neutral"}>{texts.effects[taskType.effects]}</Badge>
          </div>
          <p className="fr-muted">{translate(taskType.description ?? "", taskType.type)}</p>
        </div>
      )}
      <PayloadSection node={node} title={texts.input} hint={texts.templateHint} />
    </>
  );
}

function Expression({ node }: Props): ReactNode {
  const texts = useTexts();
  const scope = useScope();
  const { onChange, readOnly } = useNodeFields(node)("condition_expr");
  const value = node.condition_expr ?? "";
  return (
    <Field label={texts.expression} hint={texts.expressionHint}>
      {(control) => (
        <CodeInput
          language="condition"
          wantsValue
          placeholder="ctx.check.score > 0.5"
          {...{ control, scope, value, onChange, readOnly }}
        />
      )}
    </Field>
  );
}

function WaitSetup({ node }: Props): ReactNode {
  const texts = useTexts();
  const field = useNodeFields(node);
  const delay = field("delay_ms");
  // An emptied delay is zero, as without one the node would wait for a person.
  if (delay.value !== undefined)
    return <DurationField label={texts.delay} {...delay} onChange={(ms) => delay.onChange(ms ?? 0)} />;
  return (
    <>
      <PayloadSection node={node} title={texts.question} hint={texts.questionHint} />
      <SchemaSection title={texts.answer} hint={texts.answerHint} {...field("signal_schema")} />
      <DurationField label={texts.giveUp} hint={texts.giveUpHint} {...field("timeout_ms")} />
    </>
  );
}

/** The fields that make a node what it is. */
export function NodeSetup({ node }: Props): ReactNode {
  const texts = useTexts();
  switch (node.type) {
    case "TASK":
      return <TaskSetup node={node} />;
    case "CONDITION":
      return (
        <SiteContext.Provider value={{ nodeId: node.id, field: "condition_expr" }}>
          <Expression node={node} />
          <Branches node={node} />
        </SiteContext.Provider>
      );
    case "MERGE":
      return <PayloadSection node={node} title={texts.result} hint={texts.mergeHint} />;
    case "SUB_WORKFLOW":
      return <SlotSetup node={node} />;
    case "WAIT":
      return <WaitSetup node={node} />;
    default:
      return null;
  }
}
