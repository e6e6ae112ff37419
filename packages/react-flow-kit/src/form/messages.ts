import { defineMessages } from "../provider/messages";

export const useTexts = defineMessages({
  en: {
    yes: "Yes",
    no: "No",
    notSet: "Not set",
    defaultIs: (value: string) => `Default: ${value}`,
    notJson: 'This is not JSON yet. Text needs quotes, as in "hello".',
    inexactInJson: "A number here has more digits than a number can hold. Put it in quotes, or round it.",
    inexact: "This has more digits than a number can hold. Round it, or make this field text.",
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
    inexactInJson: "这里有一个数字位数过多，无法精确保存。请加上引号，或减少位数。",
    inexact: "这个数字位数过多，无法精确保存。请减少位数，或将此字段改为文本。",
    templateFor: (name) => `为 ${name} 使用模板`,
    addTo: (name) => `添加到 ${name}`,
    remove: (name) => `移除 ${name}`,
    moveUp: "上移",
    key: "名称",
    moreOptions: "更多选项",
  },
});
