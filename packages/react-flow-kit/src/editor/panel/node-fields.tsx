import { type EditableNode, kindOf, type Site } from "@fredica/core/model";
import type { ComponentType, ReactNode } from "react";
import type { ControlName, FieldView } from "../../kinds/kind-view";
import { viewOf } from "../../kinds/kind-views";
import { useWords } from "../../provider/messages";
import { SelectField } from "../../ui/inputs";
import { resultPath } from "../fields/follow-rename";
import { SchemaSection, TemplateSection } from "../fields/sections";
import { SiteContext } from "../fields/site";
import type { ControlProps } from "./control-props";
import { Condition, DeclaredPorts, PlainValue, TaskAbout } from "./controls";
import { DurationField } from "./duration-field";
import { ForEachField } from "./for-each-field";
import { useTexts } from "./messages";
import { PayloadSection } from "./payload-section";
import { SlotSetup } from "./slot-setup";
import { useNodeFields } from "./use-node-fields";

const CONTROLS: Record<ControlName, ComponentType<ControlProps>> = {
  condition: Condition,
  declaredPorts: DeclaredPorts,
  // An emptied delay is zero, as without one the node would wait for a person.
  delay: (props) => <DurationField {...props} hint={undefined} onChange={(ms) => props.onChange(ms ?? 0)} />,
  duration: DurationField,
  forEach: ForEachField,
  integer: (props) => <PlainValue {...props} type="integer" />,
  names: (props) => <PlainValue {...props} type="names" />,
  payload: PayloadSection,
  schema: (props) => <SchemaSection {...props} title={props.label} />,
  subWorkflow: SlotSetup,
  taskType: TaskAbout,
  template: (props) => <TemplateSection {...props} title={props.label} />,
};

/** The fields that a node's kind has on one tab of the panel. */
export function NodeFields({ node, tab }: { node: EditableNode; tab: FieldView["tab"] }): ReactNode {
  const texts = useTexts();
  const say = useWords();
  const bind = useNodeFields(node);
  const hintOf = (field: string, chinese = ""): string =>
    say([`${kindOf(node).schema.shape[field].description}.`, chinese]);
  const fields = Object.entries(viewOf(node.type)?.fields ?? {}) as [keyof EditableNode, FieldView][];
  const join = bind("join");
  return (
    <>
      {tab === "options" && (
        <SelectField
          label={texts.join}
          hint={hintOf("join", "节点总会等到每条进入的连线都有结论。")}
          options={Object.entries(texts.joins)}
          readOnly={join.readOnly}
          value={node.join ?? ""}
          onChange={(next) => join.onChange(next || undefined)}
        />
      )}
      {fields.map(([field, view]) => {
        if (view.tab !== tab || view.isShown?.(node) === false) return null;
        const Control = CONTROLS[view.control];
        return (
          <SiteContext.Provider key={field} value={{ nodeId: node.id, field } as Site}>
            <Control
              {...{ node, field, ...bind(field) }}
              label={say(view.label)}
              hint={hintOf(field, view.chineseHint)}
              readAs={view.shapesResult ? resultPath(node) : undefined}
            />
          </SiteContext.Provider>
        );
      })}
    </>
  );
}
