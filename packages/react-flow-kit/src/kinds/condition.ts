import { Split } from "lucide-react";
import type { KindView } from "./kind-view";

export const condition: KindView<"CONDITION"> = {
  name: ["Condition", "条件"],
  look: [Split, 65],
  code: (node) => node.condition_expr,
  entries: [
    {
      hint: ["Picks a branch: if, else or switch", "根据条件选择分支"],
      blank: { id: "condition", type: "CONDITION", condition_expr: "" },
    },
  ],
  fields: {
    condition_expr: {
      tab: "setup",
      control: "condition",
      label: ["Expression", "表达式"],
      chineseHint: "JavaScript 表达式，可使用 ctx（上游结果）、inputs 和 material。结果为 true、false 或分支键。",
    },
  },
};
