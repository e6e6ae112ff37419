import { defineMessages } from "../provider/messages";

export const useGraphTexts = defineMessages({
  en: {
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    fit: "Show everything",
    minimap: "Overview",
    onError: "on error",
    nodeHelp: "Press Enter to select this node.",
    edgeHelp: "Press Enter to select this connection.",
    moved: "Moved",
  },
  "zh-CN": {
    zoomIn: "放大",
    zoomOut: "缩小",
    fit: "显示全部",
    minimap: "概览",
    onError: "出错时",
    nodeHelp: "按 Enter 选择此节点。",
    edgeHelp: "按 Enter 选择此连线。",
    moved: "已移动",
  },
});
