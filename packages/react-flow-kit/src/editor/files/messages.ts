import { defineMessages } from "../../provider/messages";

export const useTexts = defineMessages({
  en: {
    importTitle: "Import a workflow",
    importText: "Replacing the canvas can be undone, and stores nothing until you save.",
    file: "JSON file",
    notJsonFile: (cause: string) => `The file is not JSON: ${cause}`,
    contents: (nodes: number, edges: number) => `Nodes: ${nodes}. Connections: ${edges}.`,
    withChildren: (names: string) =>
      `The file also holds sub-workflows: ${names}. Only importing it as a new workflow stores them.`,
    asNew: "Import as a new workflow",
    replace: "Replace the canvas",
    jsonTitle: "The workflow as JSON",
    apply: "Apply",
  },
  "zh-CN": {
    importTitle: "导入工作流",
    importText: "替换画布可以撤销，保存之前不会写入任何内容。",
    file: "JSON 文件",
    notJsonFile: (cause) => `文件不是 JSON：${cause}`,
    contents: (nodes, edges) => `${nodes} 个节点，${edges} 条连线。`,
    withChildren: (names) => `文件还包含子工作流：${names}。只有导入为新工作流时才会保存它们。`,
    asNew: "导入为新工作流",
    replace: "替换画布",
    jsonTitle: "工作流的 JSON",
    apply: "应用",
  },
});
