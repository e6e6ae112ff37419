import { defineMessages } from "@fredica/react-flow-kit/ui";

export const useTexts = defineMessages({
  en: {
    navigation: "Sections",
    sections: {
      videos: "Videos",
      workflows: "Workflows",
      runs: "Runs",
      networks: "Networks",
      schedules: "Schedules",
      models: "Models",
      secrets: "Secrets",
    },
    language: "Language",
    theme: "Theme",
    themes: { light: "Light", dark: "Dark", system: "Same as the system" },
    noSuchPage: "There is no such page",
  },
  "zh-CN": {
    navigation: "栏目",
    sections: {
      videos: "视频",
      workflows: "工作流",
      runs: "运行",
      networks: "网络",
      schedules: "定时任务",
      models: "模型",
      secrets: "密钥",
    },
    language: "语言",
    theme: "主题",
    themes: { light: "浅色", dark: "深色", system: "跟随系统" },
    noSuchPage: "页面不存在",
  },
});
