import type { FieldView } from "./kind-view";

/** The fields of a node that can run once for each element of a list. */
export const repeatable = {
  for_each: {
    tab: "options",
    control: "forEach",
    label: ["Repeat for each", "对每一项重复"],
    chineseHint: "一个列表，或给出列表的占位符。节点对每个元素运行一次，用 %item% 读取。",
  },
  max_parallel: {
    tab: "options",
    control: "integer",
    label: ["Most items at once", "最大并行数"],
    chineseHint: "留空则只受引擎限制。",
    isShown: (node) => (node.for_each ?? node.max_parallel) !== undefined,
  },
} satisfies Record<string, FieldView>;
