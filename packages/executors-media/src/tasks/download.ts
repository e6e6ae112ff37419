import { defineExecutor } from "@fredica/core";
import { z } from "zod";
import { downloadFields, downloadResult, downloadVideo, warnOfStoredCookies } from "../download/download-video";
import { bilibiliUrl, videoUrl } from "../download/video-url";
import type { DownloadPolicy } from "../download/yt-dlp";
import { payloadSchema } from "../payload";
import type { Toolbox } from "../toolbox";

const shared = { effects: "repeatable", output: downloadResult, validate: warnOfStoredCookies } as const;

export function downloadFromLink(tools: Toolbox, policy: DownloadPolicy) {
  return defineExecutor({
    ...shared,
    type: "DOWNLOAD_VIDEO",
    category: "Video and audio",
    icon: "download",
    description: "Downloads a video and its subtitles from a site that the host allows.",
    input: payloadSchema({
      url: z.string().describe("The link to a video's page, file or HLS stream."),
      ...downloadFields,
    }),
    run: async (payload, task) => downloadVideo(tools, policy, { ...payload, url: videoUrl(payload.url) }, task),
  });
}

export function downloadFromBilibili(tools: Toolbox, policy: DownloadPolicy) {
  return defineExecutor({
    ...shared,
    type: "DOWNLOAD_BILIBILI_VIDEO",
    title: "Download from Bilibili",
    category: "Video and audio",
    icon: "download",
    description: "Downloads one part of a Bilibili video, and its subtitles.",
    input: payloadSchema({
      bvid: z.string().describe('The video\'s id, such as "BV1xx411c7mD", or a link that holds it.'),
      page: z
        .int()
        .min(1)
        .optional()
        .describe("The part of a video that has several. Left out, the link's or the first."),
      ...downloadFields,
    }),
    run: async (payload, task) =>
      downloadVideo(tools, policy, { ...payload, url: bilibiliUrl(payload.bvid, payload.page) }, task),
  });
}
