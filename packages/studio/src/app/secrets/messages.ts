import { defineMessages } from "@fredica/react-flow-kit/ui";

export const useTexts = defineMessages({
  en: {
    title: "Secrets",
    description: "Tokens and passwords for your steps. They are stored encrypted, and masked in results and logs.",
    add: "Add a secret",
    none: "No secrets yet",
    noneHelp: "A step reads one as %secrets.NAME%. The video pipeline logs in to Bilibili with BILIBILI_COOKIES.",
    replace: "Replace",
    name: "Name",
    noSlash: "A name with a slash cannot be used in a workflow.",
    taken: "A secret has this name already. Use Replace to change its value.",
    value: "Value",
    valueHelp: "At least 8 characters. It is never shown again.",
    delete: (name: string) => `Delete ${name}`,
    deleteHelp: "Its value cannot be brought back, and steps that need it will fail.",
  },
  "zh-CN": {
    title: "密钥",
    description: "供步骤使用的令牌和密码。加密保存，并在结果和日志中隐去。",
    add: "添加密钥",
    none: "还没有密钥",
    noneHelp: "步骤通过 %secrets.名称% 读取密钥。视频流水线使用 BILIBILI_COOKIES 登录哔哩哔哩。",
    replace: "替换",
    name: "名称",
    noSlash: "带斜杠的名称无法在工作流中使用。",
    taken: "已有同名密钥。要修改它的值，请使用“替换”。",
    value: "值",
    valueHelp: "至少 8 个字符，保存后不会再显示。",
    delete: (name) => `删除 ${name}`,
    deleteHelp: "它的值无法恢复，需要它的步骤将会失败。",
  },
});
