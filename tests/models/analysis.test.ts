import { readFile } from "node:fs/promises";
import { formatSrt } from "@fredica/executors-media";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { workspace } from "../../packages/executors-media/test/workspace";
import { startHost } from "../../packages/workflows/test/engine";
import { prepareLlama, serveLlama } from "./llama";

const ENGLISH = [
  "today we are going to bake a simple loaf of bread",
  "mix flour water salt and yeast in a bowl",
  "let the dough rest for two hours",
  "then bake it for forty minutes",
];
const CHINESE = ["今天我们来做红烧肉", "先把五花肉切成小块", "再加酱油炖一个小时"];

const programs = await prepareLlama();
const { root, write, ffmpeg } = workspace();

describe.skipIf(!programs)("the pipeline, on a small real model", { timeout: 600_000 }, () => {
  let llama;
  beforeAll(async () => {
    await ffmpeg("-f lavfi -i sine=duration=12:sample_rate=8000 talk.wav");
    llama = await serveLlama(programs);
  });
  afterAll(() => llama?.stop());

  async function analyse(lines, inputs = {}, model = {}) {
    await write("talk.srt", formatSrt(lines.map((text, at) => ({ start: at * 3, end: at * 3 + 2.5, text }))));
    const { run } = await startHost(root, { models: [{ ...llama.model, ...model }] });
    const { error, output, context } = await run({ source: "talk.wav", subtitle_path: "talk.srt", ...inputs });
    expect(error).toBeNull();
    expect(await readFile(output.files.transcript, "utf8")).toBe(`${lines.join("\n")}\n`);
    return { ...output, analysis: context.ai_analysis };
  }

  it("summarises English, and keeps each subtitle's words at its time", async () => {
    const { summary, lang_code, analysis } = await analyse(ENGLISH);
    expect([lang_code, summary]).toEqual(["en", expect.stringMatching(/bread|dough/i)]);
    const words = [/bread/i, /flour|yeast/i, /dough/i, /bake/i];
    expect(analysis.subtitles.segments).toMatchObject(
      words.map((word, at) => ({ start: at * 3, text: expect.stringMatching(word) })),
    );
  });

  it("knows Chinese for Chinese, and summarises it in Chinese or says that the model did not", async () => {
    const { summary, lang_code, notes } = await analyse(CHINESE, { rewrite_subtitles: false });
    expect(lang_code).toBe("zh");
    expect(/肉/.test(summary ?? "") || notes.some((note) => note.includes("summary"))).toBe(true);
  });

  it("completes with notes when every answer is cut off", async () => {
    const { summary, notes } = await analyse(ENGLISH, {}, { max_output_tokens: 8 });
    expect(summary).toBeNull();
    expect(notes).toEqual([
      expect.stringContaining("no usable answer"),
      expect.stringContaining("4 of 4 subtitle lines"),
    ]);
  });
});
