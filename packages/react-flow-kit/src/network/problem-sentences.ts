import type { NetworkProblem, NetworkProblemCode } from "@fredica/network/model";

/** `name` is the element's, and `from` that of the one which feeds it. */
type Sentence = (problem: NetworkProblem, name: string, from: string) => string;

/** The server's messages speak of ids and fields. These speak of what is on the canvas. */
const IN_ENGLISH: Partial<Record<NetworkProblemCode, Sentence>> = {
  workflow_missing: (_problem, name) => `“${name}” needs a workflow.`,
  invalid_source: (_problem, name) => `“${name}” must start at a point.`,
  invalid_target: (_problem, name) => `“${name}” does not lead to a point.`,
  unreachable: (_problem, name) => `No entry leads to “${name}”, so it never runs.`,
};

const IN_CHINESE: Record<NetworkProblemCode, Sentence> = {
  duplicate_id: (_problem, name) => `“${name}”的 ID 与另一个元素重复。`,
  workflow_missing: (_problem, name) => `“${name}”还没有选择工作流。`,
  unknown_workflow: (_problem, name) => `“${name}”使用的工作流不存在。`,
  invalid_workflow: (_problem, name) => `“${name}”的工作流有错误或只有草稿，无法运行。`,
  invalid_source: (_problem, name) => `“${name}”必须从一个节点出发。`,
  invalid_target: (_problem, name) => `“${name}”没有连到任何节点。`,
  unreachable: (_problem, name) => `没有入口能到达“${name}”，它不会运行。`,
  output_missing: (_problem, name) => `“${name}”的工作流没有输出，无法向后传递。`,
  output_not_object: (_problem, name) => `“${name}”的输出必须是带字段的对象。`,
  input_unfilled: ({ field }, name, from) => `“${name}”需要输入 ${field}，但“${from}”的输出和网络上下文中都没有。`,
  input_type_mismatch: ({ field }, name, from) =>
    from ? `“${from}”给出的 ${field} 与“${name}”的同名输入类型不符。` : `“${name}”的输入 ${field} 必须是数组。`,
};

export const inEnglish: Sentence = (problem, ...names) =>
  IN_ENGLISH[problem.code]?.(problem, ...names) ?? problem.message;
export const inChinese: Sentence = (problem, ...names) =>
  IN_CHINESE[problem.code]?.(problem, ...names) ?? problem.message;
