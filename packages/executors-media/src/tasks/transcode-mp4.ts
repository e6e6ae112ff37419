import { defineExecutor } from "@fredica/core";
import { withSoundTrack } from "../ffmpeg/sound-track";
import { mp4Fields, mp4Result, writeMp4 } from "../ffmpeg/write-mp4";
import { payloadSchema } from "../payload";
import type { Toolbox } from "../toolbox";

export function transcodeMp4(tools: Toolbox) {
  return defineExecutor({
    type: "TRANSCODE_MP4",
    title: "Convert to MP4",
    category: "Video and audio",
    icon: "video",
    description: "Makes an MP4 that browsers play (H.264 and AAC). Streams that already fit are copied.",
    effects: "repeatable",
    input: payloadSchema(mp4Fields),
    output: mp4Result,
    async run(payload, task) {
      const input = withSoundTrack(await tools.open(payload.input_path, task), payload.audio_track);
      return writeMp4(tools, { ...payload, input }, task);
    },
  });
}
