import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { defineExecutor } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { z } from "zod";
import { requireVideo, shownSize } from "../ffmpeg/probe";
import { withSoundTrack } from "../ffmpeg/sound-track";
import { mp4Fields, mp4Result, type Overlay, writeMp4 } from "../ffmpeg/write-mp4";
import { payloadSchema } from "../payload";
import type { Toolbox } from "../toolbox";
import { encodingField, readSubtitles } from "../transcript/subtitle-reader";
import { formatAss } from "../transcript/subtitle-writer";

export function burnSubtitle(tools: Toolbox) {
  return defineExecutor({
    type: "BURN_SUBTITLE",
    title: "Burn in subtitles",
    category: "Subtitles",
    icon: "subtitles",
    description: "Draws subtitles into the picture, and writes an MP4 that browsers play.",
    effects: "repeatable",
    input: payloadSchema({
      ...mp4Fields,
      subtitle_path: z.string().describe("An SRT, WebVTT or ASS file. An ASS file keeps its own styles."),
      font_scale: z.number().min(0.5).max(3).default(1).describe("The size of SRT and WebVTT text, where 1 is usual."),
      encoding: encodingField,
    }),
    output: mp4Result,
    async run(payload, task) {
      const source = await tools.roots.readable(payload.subtitle_path);
      const subtitles = await readSubtitles(source, payload.encoding);
      for (const note of subtitles.notes) task.log(note);
      const input = withSoundTrack(await tools.open(payload.input_path, task), payload.audio_track);
      const picture = shownSize(requireVideo(input));
      const script = subtitles.script ?? formatAss(subtitles.segments, picture, payload.font_scale);
      const overlay: Overlay = {
        // A copy under a fixed name keeps the payload's text out of the filter graph.
        filter: "ass=subtitles.ass",
        source,
        prepare: (scratch) => writeFile(join(scratch, "subtitles.ass"), script),
        onWarning: refuseMissingLetter,
      };
      return writeMp4(tools, { ...payload, input, overlay }, task);
    },
  });
}

/** libass draws a box for a character that no font has, and carries on. For a symbol or an emoji that will do. */
function refuseMissingLetter(warning: string): void {
  const hex = warning.match(/failed to find any fallback with glyph 0x([\da-f]+)/i)?.[1];
  const character = hex && String.fromCodePoint(Number.parseInt(hex, 16));
  if (!character || !/\p{L}/u.test(character)) return;
  const fix = "Install one that has, such as `apt install fonts-wqy-microhei` for Chinese.";
  throw permanentFailure("font_missing", `No font on this machine has "${character}". ${fix}`);
}
