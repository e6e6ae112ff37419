import { defineMessages } from "@fredica/react-flow-kit/ui";

export const useTexts = defineMessages({
  en: {
    title: "Runs",
    description: "Every run, newest first.",
    start: "Start a run",
    workflow: "Workflow",
    anyWorkflow: "Any workflow",
    status: "Status",
    anyStatus: "Any status",
    none: "Nothing has run yet",
    noMatch: "No run matches",
    steps: (done: string, total: string) => `${done} of ${total} ${total === "1" ? "step" : "steps"}`,
    delete: "Delete this run",
    deleteHelp: "The run goes, with its results and logs. Files that it wrote are kept.",
    openVideo: "Open the video",
  },
  "zh-CN": {
    title: "运行",
    description: "所有运行记录，最新的在前。",
    start: "新建运行",
    workflow: "工作流",
    anyWorkflow: "全部工作流",
    status: "状态",
    anyStatus: "全部状态",
    none: "还没有运行记录",
    noMatch: "没有匹配的运行",
    steps: (done, total) => `${done} / ${total} 步`,
    delete: "删除此运行",
    deleteHelp: "运行记录及其结果和日志会被删除，它生成的文件会保留。",
    openVideo: "打开视频",
  },
});
