import { Merge } from "lucide-react";
import type { KindView } from "./kind-view";

export const merge: KindView<"MERGE"> = {
  name: ["Merge", "合并"],
  look: [Merge, 190],
  entries: [
    {
      hint: ["Joins branches, and combines their results", "汇合分支并组合结果"],
      blank: { id: "merge", type: "MERGE" },
    },
  ],
  fields: {
    payload_tpl: {
      tab: "setup",
      control: "payload",
      label: ["Result", "结果"],
      chineseHint: "下游节点从这里读取的内容。键入 % 可引用上游结果或运行输入。",
      shapesResult: true,
    },
  },
};
