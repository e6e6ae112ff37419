import type { NodeType, TaskIcon } from "@fredica/core/model";
import {
  AudioLines,
  Calendar,
  Captions,
  Clapperboard,
  Code,
  CreditCard,
  Database,
  Download,
  FileText,
  Globe,
  Image,
  Mail,
  MessageSquare,
  ScanText,
  Search,
  Send,
  Sparkles,
  Trash2,
  Upload,
  User,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Look } from "../kinds/kind-view";
import { KIND_VIEWS, viewOf } from "../kinds/kind-views";
import { useTaskType } from "./task-types";

const TASK = KIND_VIEWS.TASK.look;

const ICONS: Record<TaskIcon, Look> = {
  ai: [Sparkles, 305],
  audio: [AudioLines, 160],
  box: TASK,
  calendar: [Calendar, 350],
  chat: [MessageSquare, 230],
  code: [Code, 280],
  database: [Database, 190],
  delete: [Trash2, 25],
  download: [Download, 230],
  file: [FileText, 130],
  image: [Image, 330],
  mail: [Mail, 230],
  payment: [CreditCard, 130],
  scan: [ScanText, 160],
  search: [Search, 65],
  send: [Send, 230],
  subtitles: [Captions, 160],
  upload: [Upload, 230],
  user: [User, 65],
  video: [Clapperboard, 35],
  web: [Globe, 230],
};

/** For a task type that gives no icon, the words of its name pick one. */
const BY_WORD: readonly [words: RegExp, icon: TaskIcon][] = [
  [/\b(delete|remove)\b/, "delete"],
  [/\b(image|picture|frames?|thumbnail)\b/, "image"],
  [/\b(llm|ai|chat|summar\w+)\b/, "ai"],
  [/\bdownload\b/, "download"],
  [/\b(http|fetch|url|webhook)\b/, "web"],
  [/\b(send|e?mail|notify|publish)\b/, "send"],
  [/\bocr\b/, "scan"],
  [/\b(subtitles?|transcri\w+)\b/, "subtitles"],
  [/\b(audio|speech)\b/, "audio"],
  [/\b(write|save|read|file|report|text)\b/, "file"],
  [/\b(video|media|mp4|transcode)\b/, "video"],
];

interface NodeIconProps {
  kind?: NodeType;
  taskType?: string;
  /** Replaces the icon, and keeps its tile. */
  children?: ReactNode;
}

export function NodeIcon({ kind = "TASK", taskType = "", children }: NodeIconProps): ReactNode {
  const words = taskType.toLowerCase().replaceAll("_", " ");
  const icon = useTaskType(taskType)?.icon ?? BY_WORD.find(([pattern]) => pattern.test(words))?.[1];
  const [Icon, hue] = (icon && ICONS[icon]) ?? viewOf(kind)?.look ?? TASK;
  return (
    <span className="fr-node-icon" style={{ "--fr-hue": hue } as object}>
      {children ?? <Icon />}
    </span>
  );
}
