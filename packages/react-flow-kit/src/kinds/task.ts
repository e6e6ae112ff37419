import { Box } from "lucide-react";
import type { KindView } from "./kind-view";
import { repeatable } from "./repeatable";

export const task: KindView<"TASK"> = {
  name: ["Task", "任务"],
  look: [Box, 280],
  recordsPayload: true,
  takesMocks: true,
  // The palette has one for each task type.
  entries: [],
  fields: {
    task_type: {
      tab: "setup",
      control: "taskType",
      label: ["Task type", "任务类型"],
    },
    payload_tpl: {
      tab: "setup",
      control: "payload",
      label: ["Input", "输入"],
      chineseHint: "键入 % 可引用上游结果或运行输入。",
    },
    ...repeatable,
    max_retries: {
      tab: "options",
      control: "integer",
      label: ["Retries", "重试次数"],
      chineseHint: "失败后最多再尝试几次。",
    },
    retry_delay_ms: {
      tab: "options",
      control: "duration",
      label: ["First retry after", "首次重试间隔"],
      chineseHint: "每次翻倍。默认 1 秒。",
      isShown: (node) => !!(node.max_retries || node.retry_delay_ms),
    },
    timeout_ms: {
      tab: "options",
      control: "duration",
      label: ["Time limit", "时间限制"],
      chineseHint: "针对每次尝试。",
    },
    priority: {
      tab: "options",
      control: "integer",
      label: ["Priority", "优先级"],
      chineseHint: "任务排队时，数值大的先运行。",
    },
    resources: {
      tab: "options",
      control: "names",
      label: ["Resources", "资源"],
      chineseHint: "运行期间占用的宿主资源，例如 gpu。",
    },
    inputs: {
      tab: "options",
      control: "declaredPorts",
      label: ["Input ports", "输入端口"],
      chineseHint: "在此声明的端口会取代任务类型自带的端口。",
    },
    outputs: {
      tab: "options",
      control: "declaredPorts",
      label: ["Output ports", "输出端口"],
      chineseHint: "在此声明的端口会取代任务类型自带的端口。",
      shapesResult: true,
    },
  },
};
