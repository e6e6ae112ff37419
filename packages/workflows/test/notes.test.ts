import { copyFile, mkdir, readFile } from "node:fs/promises";
import { MemoryStore } from "@fredica/store-memory";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { SOUND, SRT, workspace } from "../../executors-media/test/workspace";
import { videoPipeline } from "../src";
import { startHost } from "./engine";
import { serveModel } from "./model";

const { root, path, write, ffmpeg, ffprobe } = workspace();
const model = await serveModel();
const cue = (text) => `1\n00:00:00,200 --> 00:00:01,000\n${text}\n`;
/** It says how long its sound is, which tells the tracks apart. */
const transcriber = {
  transcribe: async ({ durationSec }) => ({
    segments: [{ start: 0, end: 1, text: `I heard ${durationSec} seconds of speech` }],
  }),
};
const outcome = async (inputs, host = root) => {
  const { context, error } = await (await startHost(host, { transcriber })).run({ analysis: "never", ...inputs });
  return error ?? { text: context.transcript.text, notes: context.finalize.notes, context };
};

beforeAll(() => ffmpeg(`${SOUND} tone.wav`));

describe("subtitles beside the video", () => {
  async function video(name, files) {
    await mkdir(path(name));
    await copyFile(path("tone.wav"), path(`${name}/talk.wav`));
    for (const [file, content] of Object.entries(files)) await write(`${name}/${file}`, content);
    return `${name}/talk.wav`;
  }

  it("are read before the speech, in the language that is asked for", async () => {
    const source = await video("two", { "talk.en.srt": cue("Hello"), "talk.zh.srt": cue("你好") });
    expect(await outcome({ source, language: "zh" })).toMatchObject({
      text: "你好",
      notes: ["The text is from talk.zh.srt, beside the video."],
    });
    expect((await outcome({ source })).notes).toEqual([expect.stringContaining("set language to one of: zh")]);
    expect((await outcome({ source, language: "fr" })).notes).toEqual([expect.stringContaining("none in French")]);
  });

  it("are passed over if they cannot be read, with advice that works", async () => {
    const source = await video("gbk", { "talk.srt": Buffer.from(cue("\xc4\xe3\xba\xc3"), "latin1") });
    const { text, notes } = await outcome({ source });
    expect([text, notes]).toEqual(["I heard 2 seconds of speech", [expect.stringContaining("talk.srt, beside")]]);
    expect((await outcome({ source, [notes[0].match(/set "(\w+)"/)[1]]: "gbk" })).text).toBe("你好");
  });

  it("are not read or named if the host allows only the video", async () => {
    const source = path(await video("private", { "talk.srt": cue("Private") }));
    await mkdir(path("open"));
    expect(await outcome({ source }, [path("open"), source])).toMatchObject({
      text: "I heard 2 seconds of speech",
      notes: [],
    });
  });
});

it("takes the sound track in the language that is asked for, and says when it had to choose", async () => {
  const tags = "-metadata:s:a:0 language=spa -metadata:s:a:1 language=eng -disposition:a:0 default";
  await ffmpeg(`${SOUND} -f lavfi -i sine=duration=3 -map 0 -map 1 -c:a flac ${tags} dubbed.mka`);
  const source = "dubbed.mka";
  const english = await outcome({ source, language: "en" });
  expect(english).toMatchObject({ text: "I heard 3 seconds of speech", notes: [] });
  expect(Number((await ffprobe(english.context.sound.output_path)).format.duration)).toBeCloseTo(3, 0);
  expect(await outcome({ source, audio_track: 2 })).toMatchObject({ text: english.text, notes: [] });
  expect(await outcome({ source })).toMatchObject({
    text: "I heard 2 seconds of speech",
    notes: ["Sound track 1 was used. For another, set audio_track to one of: 1 (Spanish), 2 (English)."],
  });
});

it("keeps the transcript, with notes, when every answer of the model is unusable", async () => {
  await write("cues.srt", SRT);
  const { run } = await startHost(root, { models: model.reset(() => "Sure, here it is!") });
  const { output } = await run({ source: "tone.wav", subtitle_path: "cues.srt" });
  expect(output).toMatchObject({
    summary: null,
    files: { rewritten_srt: null },
    notes: [
      expect.stringContaining("no usable answer for the summary"),
      expect.stringContaining("2 of 2 subtitle lines"),
    ],
  });
  expect(await readFile(output.files.summary, "utf8")).toContain("**00:01** 你好，世界");
});

it("names a chunk that was sent again after its process stopped", async () => {
  const engine = { store: new MemoryStore() };
  const hangs = vi.fn((_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject)));
  const first = await startHost(root, { engine, transcriber: { transcribe: hangs } });
  const { id } = await first.engine.runs.start({
    workflow_def_id: videoPipeline.id,
    inputs: { source: "tone.wav", analysis: "never" },
  });
  await vi.waitUntil(() => hangs.mock.calls.length > 0, 30_000);
  await first.engine.stop({ graceMs: 0 });
  const { output } = await (await startHost(root, { engine, transcriber })).engine.runs.wait(id);
  expect(output.notes).toEqual([
    expect.stringMatching(/sent again, and may be billed twice: transcript.transcribe\[0]/),
  ]);
});
