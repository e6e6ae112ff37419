import { at, branches, chain, type SystemDefinition } from "../graph";
import { sourceInputs } from "./inputs";
import { DOWNLOADS, OUTPUT_DIR } from "./run-folder";

const downloaded = (field: string): string => `context.download_bilibili.${field} ?? context.download_link.${field}`;
const output_dir = `${OUTPUT_DIR}/${DOWNLOADS}`;
const max_height = "%inputs.max_height ?? null%";

/** All that PROBE_MEDIA gives. */
const PROBED = [
  "path",
  "format",
  "size_bytes",
  "duration_sec",
  "has_video",
  "has_audio",
  "has_subtitle",
  "width",
  "height",
  "audio_languages",
  "audio_track",
  "spoken_language",
  "subtitle_languages",
  "streams",
];

export const videoSource: SystemDefinition = {
  id: "sys_video_source",
  name: "Get a video",
  description: "The video pipeline's first step: downloads a Bilibili id or a link, and looks at the file.",
  input_schema: sourceInputs,
  nodes: [
    {
      id: "source",
      type: "CONDITION",
      label: "Bilibili, link or file?",
      position: at(0, 1),
      condition_expr: String.raw`/^(bv[\da-z]{10}|av\d+)$|(^|\s)(https?:\/\/)?(www\.|m\.)?bilibili\.com\/video\/[ab]v/i.test(inputs.source.trim()) ? "bilibili"
  : /^\s*[a-z]+:\/\//i.test(inputs.source) ? "link" : "file"`,
    },
    {
      id: "download_bilibili",
      type: "TASK",
      task_type: "DOWNLOAD_BILIBILI_VIDEO",
      label: "Download from Bilibili",
      position: at(1, 0),
      max_retries: 2,
      payload_tpl: {
        bvid: "%inputs.source%",
        page: "%inputs.page ?? null%",
        cookies: "%secrets.BILIBILI_COOKIES ?? null%",
        output_dir,
        max_height,
      },
    },
    {
      id: "download_link",
      type: "TASK",
      task_type: "DOWNLOAD_VIDEO",
      label: "Download the link",
      position: at(1, 2),
      max_retries: 2,
      payload_tpl: { url: "%inputs.source%", output_dir, max_height },
    },
    {
      id: "inspect",
      type: "TASK",
      task_type: "PROBE_MEDIA",
      label: "Look at the file",
      position: at(2, 1),
      join: "any",
      payload_tpl: {
        input_path: `%${downloaded("output_path")} ?? inputs.source%`,
        audio_track: "%inputs.audio_track ?? inputs.language ?? null%",
      },
    },
  ],
  edges: [
    ...branches("source", { bilibili: "download_bilibili", link: "download_link", file: "inspect" }),
    ...chain("download_bilibili", "inspect"),
    ...chain("download_link", "inspect"),
  ],
  output: {
    ...Object.fromEntries(PROBED.map((field) => [field, `%context.inspect.${field}%`])),
    source_kind: "%context.source.keys.0%",
    site_title: `%${downloaded("title")} ?? null%`,
    notes: `%${downloaded("notes")} ?? []%`,
  },
};
