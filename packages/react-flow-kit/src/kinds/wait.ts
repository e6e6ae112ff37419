import { Hourglass } from "lucide-react";
import type { KindView } from "./kind-view";

const APPROVAL = { type: "object", properties: { approved: { type: "boolean" } }, required: ["approved"] };

const isApproval = (node: { delay_ms?: number }): boolean => node.delay_ms === undefined;

export const wait: KindView<"WAIT"> = {
  name: ["Wait", "等待"],
  look: [Hourglass, 350],
  recordsPayload: true,
  takesMocks: true,
  entries: [
    {
      label: ["Approval", "审批"],
      hint: ["Waits for a person's answer", "等待人工答复"],
      blank: { id: "approval", type: "WAIT", signal_schema: APPROVAL },
    },
    {
      label: ["Timer", "延时"],
      hint: ["Waits for a set time", "等待一段时间"],
      blank: { id: "timer", type: "WAIT", delay_ms: 60_000 },
    },
  ],
  fields: {
    delay_ms: {
      tab: "setup",
      control: "delay",
      label: ["Wait for", "等待时长"],
      isShown: (node) => !isApproval(node),
    },
    payload_tpl: {
      tab: "setup",
      control: "payload",
      label: ["What is asked", "询问内容"],
      chineseHint: "展示给答复者。键入 % 可引用上游结果或运行输入。",
      isShown: isApproval,
    },
    signal_schema: {
      tab: "setup",
      control: "schema",
      label: ["The answer", "答复"],
      chineseHint: "被拒绝时运行会失败，除非后面有节点读取了审批结果。",
      shapesResult: true,
      isShown: isApproval,
    },
    timeout_ms: {
      tab: "setup",
      control: "duration",
      label: ["Give up after", "超时时间"],
      chineseHint: "留空则一直等待。",
      isShown: isApproval,
    },
  },
};
