import type { NodeType } from "@fredica/core/model";
import {
  AudioLines,
  Box,
  Captions,
  Clapperboard,
  Download,
  FileText,
  Globe,
  Hourglass,
  Image,
  type LucideIcon,
  Merge,
  ScanText,
  Send,
  Sparkles,
  Split,
  Trash2,
  Wrench,
} from "lucide-react";
import type { ReactNode } from "react";

type Look = readonly [icon: LucideIcon, hue: number];

const TASK: Look = [Box, 280];
const KINDS: Record<NodeType, Look> = {
  TASK,
  CONDITION: [Split, 65],
  MERGE: [Merge, 190],
  SUB_WORKFLOW: [Wrench, 255],
  WAIT: [Hourglass, 350],
};

/** A task type has no icon of its own, so the words of its name pick one. */
const BY_WORD: readonly [words: RegExp, look: Look][] = [
  [/\b(delete|remove)\b/, [Trash2, 25]],
  [/\b(image|picture|frames?|thumbnail)\b/, [Image, 330]],
  [/\b(llm|ai|chat|summar\w+)\b/, [Sparkles, 305]],
  [/\bdownload\b/, [Download, 230]],
  [/\b(http|fetch|url|webhook)\b/, [Globe, 230]],
  [/\b(send|e?mail|notify|publish)\b/, [Send, 230]],
  [/\bocr\b/, [ScanText, 160]],
  [/\b(subtitles?|transcri\w+)\b/, [Captions, 160]],
  [/\b(audio|speech)\b/, [AudioLines, 160]],
  [/\b(write|save|read|file|report|text)\b/, [FileText, 130]],
  [/\b(video|media|mp4|transcode)\b/, [Clapperboard, 35]],
];

interface NodeIconProps {
  kind?: NodeType;
  taskType?: string;
  /** Replaces the icon, and keeps its tile. */
  children?: ReactNode;
}

export function NodeIcon({ kind = "TASK", taskType = "", children }: NodeIconProps): ReactNode {
  const words = taskType.toLowerCase().replaceAll("_", " ");
  const [Icon, hue] = BY_WORD.find(([pattern]) => pattern.test(words))?.[1] ?? KINDS[kind] ?? TASK;
  return (
    <span className="fr-node-icon" style={{ "--fr-hue": hue } as object}>
      {children ?? <Icon />}
    </span>
  );
}
