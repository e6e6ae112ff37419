import { Wrench } from "lucide-react";
import type { KindView } from "./kind-view";
import { repeatable } from "./repeatable";

export const subWorkflow: KindView<"SUB_WORKFLOW"> = {
  name: ["Sub-workflow", "子工作流"],
  look: [Wrench, 255],
  cardTone: "slot",
  recordsPayload: true,
  entries: [
    {
      hint: ["A slot that runs another workflow", "运行另一个工作流的插槽"],
      blank: { id: "sub_workflow", type: "SUB_WORKFLOW" },
    },
  ],
  fields: {
    sub_def_id: {
      tab: "setup",
      control: "subWorkflow",
      label: ["Sub-workflow", "子工作流"],
    },
    input_mapping: {
      tab: "setup",
      control: "payload",
      label: ["Input mapping", "输入映射"],
      chineseHint: "键入 % 可引用上游结果或运行输入。",
    },
    output_mapping: {
      tab: "setup",
      control: "template",
      label: ["Output mapping", "输出映射"],
      chineseHint: "键入 %sub 可引用内部节点的结果。没有字段时，插槽给出子工作流自己的输出。",
      shapesResult: true,
    },
    ...repeatable,
    gives: {
      tab: "options",
      control: "schema",
      label: ["What it gives", "插槽提供"],
      chineseHint: "此插槽提供给子工作流的输入。",
    },
    wants: {
      tab: "options",
      control: "schema",
      label: ["What it wants", "插槽需要"],
      chineseHint: "此插槽需要的结果。子工作流的输出不符时会有警告。",
    },
  },
};
