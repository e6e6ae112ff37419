import { tmpdir } from "node:os";
import { describe, expect, it } from "vitest";
import { startHost } from "../../test/engine";
import { rewritten, serveModel } from "../../test/model";
import { llmAnalysis } from "./definition";

const model = await serveModel();
const transcript = (count, words = "and here is one more sentence of the talk") =>
  Array.from({ length: count }, (_, index) => ({
    start: index * 3 + 0.25,
    end: index * 3 + 3,
    text: `${words} ${index}`,
  }));
const CHINESE = "今天我们来讲一下怎么做红烧肉";

async function analyse(inputs, twist = undefined, window = undefined) {
  const { run, resume } = await startHost(tmpdir(), { models: model.reset(twist, window) });
  return { ...(await run(inputs, llmAnalysis.id)), resume };
}

describe("the summary", () => {
  it("takes one request for a short transcript", async () => {
    const { output } = await analyse({ segments: transcript(3), title: "Talk", rewrite_subtitles: false });
    expect(output).toEqual({
      summary: "<0-2>",
      topics: ["weather"],
      chapters: [{ start: 0.25, end: 9, title: "From line 0" }],
      lang_code: "en",
      notes: [],
      subtitles: null,
    });
    expect(model.requests).toHaveLength(1);
  });

  it("covers three hours in a 4,096-token window, though the parts' summaries exceed it many times", async () => {
    const wordy = (answer) => ({ ...answer, summary: answer.summary + "很".repeat(150) });
    const inputs = { segments: transcript(3600, CHINESE), title: "长".repeat(500), rewrite_subtitles: false };
    const { error, output, context } = await analyse(inputs, wordy, 4096);
    expect(error).toBeNull();
    expect(context.group_3.parts.length).toBeGreaterThan(0);
    expect(output).toMatchObject({ summary: `<0-3599>${"很".repeat(150)}`, lang_code: "zh", notes: [] });
    expect(output.chapters).toHaveLength(2);
    for (const { start, title } of output.chapters) expect(start).toBe(Number(title.match(/\d+/)) * 3 + 0.25);
  });

  it("has summaries shortened when no two fit together", async () => {
    const wordy = (answer, { kind }) =>
      kind === "summarize" ? { ...answer, summary: answer.summary + "word ".repeat(450) } : answer;
    const { output } = await analyse({ segments: transcript(400), rewrite_subtitles: false }, wordy, 4096);
    expect(output.summary).toBe("<0-399>");
  });

  it("gives every part's summary when the model will not be brief", async () => {
    const wordy = (answer) => ({ ...answer, summary: answer.summary + "word ".repeat(900) });
    const { output, context } = await analyse({ segments: transcript(200), rewrite_subtitles: false }, wordy, 4096);
    expect(output.summary.match(/<.*?>/g)).toEqual(context.split.parts.map(({ first, last }) => `<${first}-${last}>`));
    expect(output.notes).toEqual([expect.stringContaining(`in ${context.split.count} parts`)]);
  });

  it("orders chapters, and drops those at lines that the model never saw", async () => {
    const chapters = [5, 99, 2, -1, 2].map((line) => ({ line, title: `At\n${line}` }));
    const inputs = { segments: transcript(8), rewrite_subtitles: false };
    const { output } = await analyse(inputs, (answer) => ({ ...answer, chapters }));
    expect(output.chapters).toEqual([
      { start: 6.25, end: 15.25, title: "At 2" },
      { start: 15.25, end: 24, title: "At 5" },
    ]);
  });

  it("drops a chapter that a later part numbered from its own start", async () => {
    const fromOne = (answer, { kind, lines }) =>
      kind === "summarize" && lines[0].line > 0 ? { ...answer, chapters: [{ line: 1, title: "Wrong" }] } : answer;
    const { output } = await analyse({ segments: transcript(600), rewrite_subtitles: false }, fromOne);
    expect(output.chapters.map(({ title }) => title)).toEqual(["From line 0"]);
  });

  it("keeps the parts' chapters when the model renumbers them in combining", async () => {
    const chapters = [0, 1, 2].map((line) => ({ line, title: "Renumbered" }));
    const renumbers = (answer, { kind }) => (kind === "combine" ? { ...answer, chapters } : answer);
    const { output, context } = await analyse({ segments: transcript(600), rewrite_subtitles: false }, renumbers);
    expect(output.chapters.map(({ title }) => title)).toEqual(
      context.split.parts.map(({ first }) => `From line ${first}`),
    );
  });
});

describe("the subtitles", () => {
  it.each([
    [CHINESE, "auto", "zh"],
    ["good morning to you", "auto", "en"],
    ["good morning to you", "zh", "zh"],
    [CHINESE, "en", "en"],
  ])("of %s with output_language %s are in %s, at the transcript's times", async (words, output_language, code) => {
    const segments = transcript(100, words);
    const run = await analyse({ segments, output_language }, undefined, 4096);
    const expected = segments.map((segment) => ({ ...segment, text: rewritten(segment.text, code) }));
    expect(run.output.subtitles).toEqual({ lang_code: code, segments: expected, unchanged: 0 });
    const translates = (words === CHINESE) !== (code === "zh");
    expect(model.asked("subtitles")[0].prompt.includes("Translate")).toBe(translates);
  });

  it.each([
    ["too few", (lines) => lines.slice(1).map((entry, index) => ({ ...entry, line: index + 1 }))],
    ["too many", (lines) => [...lines, { line: lines.length + 1, text: "Thanks" }]],
    ["numbered from 0", (lines) => lines.map((entry) => ({ ...entry, line: entry.line - 1 }))],
    ["doubled", (lines) => lines.with(1, lines[0])],
    ["left empty", (lines) => lines.with(1, { line: 2, text: " " })],
  ])("are asked for again in small batches when lines are %s", async (_, spoil) => {
    const segments = transcript(12);
    const { output } = await analyse({ segments }, ({ lines }) => (lines?.length > 5 ? { lines: spoil(lines) } : null));
    expect(output.subtitles.segments).toEqual(segments.map((each) => ({ ...each, text: `EN ${each.text}` })));
    expect(model.asked("subtitles")).toHaveLength(4);
  });

  it("keep their own words where the model fails twice, or a line is too long to ask for", async () => {
    const segments = transcript(12).with(11, { start: 33.25, end: 36, text: "long ".repeat(900) });
    const dropLineSeven = ({ lines }) => lines && { lines: lines.filter(({ text }) => !text.endsWith(" 7")).reverse() };
    const { subtitles } = (await analyse({ segments }, dropLineSeven)).output;
    const kept = [5, 6, 7, 8, 9, 11];
    const expected = segments.map((each, index) =>
      kept.includes(index) ? each : { ...each, text: `EN ${each.text}` },
    );
    expect(subtitles).toEqual({ lang_code: "en", segments: expected, unchanged: 6 });
  });
});

describe("a weak model", () => {
  const summaryOnly = (segments, twist, more = {}) => analyse({ segments, rewrite_subtitles: false, ...more }, twist);

  it("is told the language, and not asked for it", async () => {
    const { output } = await summaryOnly(transcript(3, CHINESE), undefined, { lang_code: "en" });
    expect(model.requests[0].prompt).toContain("Answer in Chinese.");
    expect(output.lang_code).toBe("zh");
  });

  it("that answers in another language gets a note", async () => {
    const summary = "The video shows how to cook pork belly with sugar and soy sauce.";
    const { output } = await summaryOnly(transcript(3, CHINESE), (answer) => ({ ...answer, summary }));
    expect(output.notes).toEqual(["The model wrote the summary in English, and was asked for Chinese."]);
  });

  it("that repeats itself, or makes a chapter of every line, is cut down", async () => {
    const loops = (_, { lines }) => ({
      summary: `We bake 2.5 loaves of bread.${" Then we let it cool.".repeat(9)}`,
      topics: ["bread", "bread"],
      chapters: lines.map(({ line }) => ({ line, title: line < 4 ? "Mixing" : `Step ${line}` })),
    });
    const { output } = await summaryOnly(transcript(14), loops);
    expect(output).toMatchObject({ summary: "We bake 2.5 loaves of bread. Then we let it cool.", topics: ["bread"] });
    expect(output.chapters.map(({ title }) => title)).toEqual(["Mixing", ...[5, 7, 9, 11, 13].map((n) => `Step ${n}`)]);
  });

  it("that fails on one part leaves the others, and a note", async () => {
    const failsFirst = (_, { kind, lines }) => (kind === "summarize" && lines[0].line === 0 ? "Sure!" : null);
    const { output, context } = await summaryOnly(transcript(600), failsFirst);
    expect(output.summary).toBe(`<${context.split.parts[1].first}-599>`);
    expect(output.notes).toEqual([
      expect.stringContaining(`leaves out 1 of the transcript's ${context.split.count} parts`),
    ]);
  });

  it("that cannot combine leaves each part's summary", async () => {
    const { output, context } = await summaryOnly(transcript(600), (answer, { kind }) =>
      kind === "combine" ? { ...answer, summary: " " } : null,
    );
    expect(output.summary.split("\n\n")).toEqual(context.split.parts.map(({ first, last }) => `<${first}-${last}>`));
  });

  it.each([
    ["invents a line", "auto", "Please subscribe to my channel!"],
    ["runs on", "auto", "and here is one more sentence ".repeat(9)],
    ["does not translate", "zh", "and here is one more sentence of the talk 1"],
  ])("that %s is asked again, and then the line keeps its words", async (_, output_language, text) => {
    const segments = transcript(3);
    const spoil = ({ lines }) =>
      lines && { lines: lines.map((each) => (each.text.endsWith(" 1") ? { ...each, text } : each)) };
    const { subtitles } = (await analyse({ segments, output_language }, spoil)).output;
    expect([subtitles.segments[1], subtitles.unchanged]).toEqual([segments[1], 1]);
    expect(model.asked("subtitles").map(({ lines }) => lines.length)).toEqual([3, 1]);
  });
});

it("resumes with only the requests that failed", async () => {
  const brokeAt = (_, { kind, prompt }) => (kind === "subtitles" && prompt.includes("talk 45\n") ? 402 : null);
  const failed = await analyse({ segments: transcript(600) }, brokeAt);
  expect(failed.error.code).toBe("llm_quota_exceeded");
  model.reset();
  const { output } = await failed.resume(failed);
  expect([output.summary, output.subtitles.unchanged, model.requests.length]).toEqual(["<0-599>", 0, 1]);
});
