import { defineMessages } from "../provider/messages";

export const useTexts = defineMessages({
  en: {
    yes: "Yes",
    no: "No",
    notSet: "Not set",
    defaultIs: (value: string) => `Default: ${value}`,
    notJson: 'This is not JSON yet. Text needs quotes, as in "hello".',
    templateFor: (name: string) => `Use a template for ${name}`,
    addTo: (name: string) => `Add to ${name}`,
    remove: (name: string) => `Remove ${name}`,
    moveUp: "Move up",
    key: "Name",
    moreOptions: "More options",
  },
  "zh-CN": {
    yes: "是",
    no: "否",
    notSet: "未设置",
    defaultIs: (value) => `默认：${value}`,
    notJson: '这还不是有效的 JSON。文本需要加引号，例如 "你好"。',
    templateFor: (name) => `为 ${name} 使用模板`,
    addTo: (name) => `添加到 ${name}`,
    remove: (name) => `移除 ${name}`,
    moveUp: "上移",
    key: "名称",
    moreOptions: "更多选项",
  },
});
