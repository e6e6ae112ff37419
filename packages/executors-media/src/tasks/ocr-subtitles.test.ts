import { distance } from "fastest-levenshtein";
import { beforeAll, expect, it, vi } from "vitest";
import { LATIN_FONT, onlyFonts, useKnownFonts } from "../../test/fonts";
import { workspace } from "../../test/workspace";
import { formatSrt } from "../index";

const { run, ffmpeg, write, path, partialFiles } = workspace();
const CUES = [
  { start: 0.5, end: 2, text: "今天天气很好我们去公园" },
  { start: 2, end: 3.3, text: "明天天气很好我们去公园" },
  { start: 4, end: 5.5, text: "欢迎收看本期节目\nWelcome to the show" },
];
const burn = (subtitle_path, context = {}) =>
  run(
    "BURN_SUBTITLE",
    { input_path: "scene.mp4", subtitle_path, output_path: "burned.mp4", hw_accel: "none" },
    context,
  );

const shareRight = (read, drawn) => 1 - distance(read.replace(/\s/g, ""), drawn.replace(/\s/g, "")) / drawn.length;

useKnownFonts(path("known-fonts"));
beforeAll(() => ffmpeg("-f lavfi -i testsrc2=size=854x480:rate=10:duration=6 -preset ultrafast scene.mp4"));

it("reads back the Chinese and English that BURN_SUBTITLE drew on a moving picture", async () => {
  await write("Ted's [1], a:b.srt", formatSrt(CUES));
  const { output_path } = await burn("Ted's [1], a:b.srt");
  const result = await run("OCR_SUBTITLES", { input_path: output_path, output_path: "read.srt" });
  expect(result).toMatchObject({ lang_code: "zh", srt_path: path("read.srt") });
  expect(result.segments.map(({ text }) => text.split("\n").length)).toEqual([1, 1, 2]);
  expect(shareRight(result.text, CUES.map(({ text }) => text).join(""))).toBeGreaterThan(0.9);
  for (const [index, { start, end }] of result.segments.entries()) {
    expect(Math.abs(start - CUES[index].start)).toBeLessThan(0.25);
    expect(Math.abs(end - CUES[index].end)).toBeLessThan(0.25);
  }
});

it.each([
  ["large text", "navy", 56, "FFFFFF", "light"],
  ["text on grey", "gray", 30, "FFFFFF", "light"],
  ["dark text", "white", 30, "000000", "dark"],
])("reads %s with no outline, drawn from an ASS file's style", async (_, backdrop, size, ink, text_color) => {
  await ffmpeg(`-f lavfi -i color=${backdrop}:size=640x360:rate=5:duration=1 plain.mp4`);
  const style = `{\\bord0\\shad0\\fs${size}\\c&H${ink}&}`;
  const events = `Format: Layer, Start, End, Text\nDialogue: 0,0:00:00.00,0:00:01.00,${style}你好世界欢迎观看`;
  await write("styled.ass", `[Script Info]\nScriptType: v4.00+\nPlayResY: 360\n[Events]\n${events}\n`);
  const drawn = { input_path: "plain.mp4", subtitle_path: "styled.ass", output_path: "styled.mp4", hw_accel: "none" };
  await run("BURN_SUBTITLE", drawn);
  const { segments } = await run("OCR_SUBTITLES", { input_path: "styled.mp4", text_color });
  expect(segments).toMatchObject([{ text: "你好世界欢迎观看" }]);
});

it("draws an ASS file that was pasted or typed as it draws a clean one", async () => {
  const head =
    "[Script Info]\nPlayResY: 120\n[V4+ Styles]\nFormat: Name, Fontsize, PrimaryColour\nStyle: Big, 40, &H00FFFFFF";
  const clean = `${head}\n[Events]\nFormat: Layer, Start, End, Style, Text\nDialogue: 0,0:00:00.00,0:00:01.50,Big,Hello\n`;
  await ffmpeg("-f lavfi -i color=navy:size=160x120:rate=2:duration=2 small.mp4");
  const drawn = async (script) => {
    await write("typed.ass", script);
    await run("BURN_SUBTITLE", {
      input_path: "small.mp4",
      subtitle_path: "typed.ass",
      output_path: "typed.mp4",
      hw_accel: "none",
    });
    return String((await ffmpeg("-i typed.mp4 -f md5 -")).stdout);
  };
  const expected = await drawn(clean);
  expect(await drawn(clean.replace("Hello", ""))).not.toBe(expected);
  expect(await drawn(clean.replaceAll(" ", "\u00a0"))).toBe(expected);
  expect(await drawn(clean.replace("Dialogue: 0,0:00:00.00,0:00:01.50", "dialogue : 0, 0:00, 0:01.5"))).toBe(expected);
});

it("adds no character to a line that tesseract misreads at one size", async () => {
  await write("line.srt", formatSrt([{ start: 0, end: 1, text: "今天天气很好" }]));
  const drawn = "-vf subtitles=line.srt:force_style=Fontsize=28 -preset ultrafast";
  await ffmpeg(`-f lavfi -i color=navy:size=480x270:rate=5:duration=1 ${drawn} line.mp4`);
  expect((await run("OCR_SUBTITLES", { input_path: "line.mp4" })).text).toBe("今天天气很好");
});

it("finds nothing in a picture with no subtitles", async () => {
  expect(await run("OCR_SUBTITLES", { input_path: "scene.mp4" })).toMatchObject({ segments: [], lang_code: "und" });
});

it("draws braces as text, and wraps a long Chinese line", async () => {
  const long = "我们今天要讲的是一个很长很长的故事".repeat(3);
  await write(
    "long.srt",
    formatSrt([
      { start: 0, end: 1, text: "Use {name} here" },
      { start: 1, end: 2, text: long },
    ]),
  );
  const { segments } = await run("OCR_SUBTITLES", { input_path: (await burn("long.srt")).output_path });
  expect(segments[0].text).toContain("name");
  expect(shareRight(segments[1].text, long)).toBeGreaterThan(0.8);
});

it("names a character that no font has, rather than draw boxes", async ({ onTestFinished }) => {
  const known = process.env.FONTCONFIG_FILE;
  await write("zh.srt", formatSrt(CUES));
  vi.stubEnv("FONTCONFIG_FILE", await onlyFonts(path("latin-only"), [LATIN_FONT]));
  onTestFinished(() => void vi.stubEnv("FONTCONFIG_FILE", known));
  await expect(burn("zh.srt")).rejects.toMatchObject({
    code: "font_missing",
    message: expect.stringContaining('"今"'),
  });
  expect(await partialFiles()).toEqual([]);
});

it("names a missing model", async () => {
  await write("english-only", "#!/bin/sh\necho eng", { mode: 0o755 });
  const options = { programs: { tesseract: path("english-only") } };
  await expect(run("OCR_SUBTITLES", { input_path: "scene.mp4" }, { options })).rejects.toThrow("tesseract-ocr-chi-sim");
});
