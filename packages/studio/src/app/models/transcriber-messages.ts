import { defineMessages } from "@fredica/react-flow-kit/ui";

const megabytes = (bytes: number): number => Math.max(1, Math.round(bytes / 1e6));
const noted = (name: string, notes: Record<string, string>): string =>
  notes[name] ? `${name} · ${notes[name]}` : name;

export const useTranscriberTexts = defineMessages({
  en: {
    heading: "Speech to text",
    fixed: "The server was started with a transcriber of its own, so it cannot be changed here.",
    change: "Change",
    transcriber: "Transcriber",
    option: (name: string) =>
      noted(name, {
        "whisper-tiny": "fastest, many mistakes",
        "whisper-base": "fast, weak in Chinese",
        "whisper-small": "recommended",
        "whisper-large-v3-turbo": "most accurate, slow",
      }),
    local: "Runs on this machine",
    readiness: (bytes: number) => (bytes === 0 ? "Downloaded" : `${megabytes(bytes)} MB to download at its first use`),
    service: "A speech service",
    serviceHelp: "OpenAI, any service with its API, or whisper.cpp's /inference. The sound is sent there.",
    modelHelp: "Leave it empty for the service's usual model.",
    keyGoes: "The service's saved key will be deleted.",
  },
  "zh-CN": {
    heading: "语音转文字",
    fixed: "服务器启动时已指定转写方式，无法在此更改。",
    change: "更改",
    transcriber: "转写方式",
    option: (name) =>
      noted(name, {
        "whisper-tiny": "最快，错误较多",
        "whisper-base": "较快，中文较弱",
        "whisper-small": "推荐",
        "whisper-large-v3-turbo": "最准确，较慢",
      }),
    local: "在本机运行",
    readiness: (bytes) => (bytes === 0 ? "已下载" : `首次使用时需下载 ${megabytes(bytes)} MB`),
    service: "语音转写服务",
    serviceHelp: "OpenAI、任何兼容其接口的服务，或 whisper.cpp 的 /inference。声音会发送到该服务。",
    modelHelp: "留空则使用该服务的常用模型。",
    keyGoes: "已保存的服务密钥将被删除。",
  },
});
