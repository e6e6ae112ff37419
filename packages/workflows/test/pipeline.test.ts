import { copyFile, mkdir, readdir, readFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { defineExecutor, TaskError } from "@fredica/core";
import { pocketsphinxTranscriber } from "@fredica/executors-media";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { useKnownFonts } from "../../executors-media/test/fonts";
import { serve } from "../../executors-media/test/server";
import { editDistance, speak } from "../../executors-media/test/speech";
import { PICTURE, SOUND, SRT, workspace } from "../../executors-media/test/workspace";
import { videoPipeline } from "../src";
import { resultOf, startHost, statusOf } from "./engine";
import { serveModel } from "./model";

const SENTENCES = ["the weather is nice today and we are going to the park", "please remember to bring some water"];
/** With no picture to transcode and no speech to transcribe, this is the quickest run. */
const QUICK = { source: "speech.wav", subtitle_path: "cues.srt" };
const PLAIN = "-f lavfi -i color=navy:size=480x270:rate=5:duration=2";

const { root, path, write, ffmpeg, ffprobe } = workspace();
const model = await serveModel();
const site = await serve(async (_, response) =>
  response.writeHead(200, { "content-type": "video/x-matroska" }).end(await readFile(path("subtitled.mkv"))),
);
const host = (options = {}) => startHost(root, { transcriber: pocketsphinxTranscriber(), ...options });
const read = (file) => readFile(file, "utf8");
const filesIn = async (folder) => (await readdir(folder)).filter((name) => !name.startsWith(".")).sort();
const spoken = await speak(path("speech.wav"), SENTENCES);

useKnownFonts(path(".fonts"));
beforeAll(async () => {
  await write("cues.srt", SRT);
  await write("caption.srt", "1\n00:00:00,200 --> 00:00:01,800\n欢迎收看本期视频\n");
  await ffmpeg("-f lavfi -i color=size=64x64:rate=2 -i speech.wav -t 9 -c:v mpeg4 talk.mkv");
  await ffmpeg(
    `${PICTURE} ${SOUND} -i cues.srt -map 0 -map 1 -map 2 -c:s srt -c:a flac -pix_fmt yuv420p subtitled.mkv`,
  );
  await ffmpeg(`${PLAIN} -vf subtitles=caption.srt:force_style=Fontsize=28 silent.mp4`);
  await ffmpeg(`-i silent.mp4 ${SOUND} -c:v copy music.mp4`);
  await ffmpeg(`${PLAIN} blank.mp4`);
});

describe("the text", () => {
  it("comes from the speech, and is analysed", async () => {
    const { run } = await host({ models: model.reset() });
    const ended = await run({ source: "talk.mkv", language: "en" });
    expect(ended.error).toBeNull();
    const { folder, files, text_source, summary } = ended.output;
    expect([folder, text_source, summary, statusOf(ended, "transcript.ocr")]).toEqual([
      path("talk"),
      "speech",
      "<0-1>",
      "skipped",
    ]);
    expect(await filesIn(folder)).toEqual(
      Object.values(files)
        .map((file) => basename(file))
        .sort(),
    );
    expect((await ffprobe(files.video)).streams.map(({ codec_name }) => codec_name)).toEqual(["h264", "aac"]);

    const words = SENTENCES.join(" ").split(" ");
    expect(editDistance(words, (await read(files.transcript)).trim().split(/\s/))).toBeLessThan(words.length * 0.2);
    expect(Math.abs(ended.context.transcript.segments[1].start - spoken[1].start)).toBeLessThan(0.3);
    expect(await read(files.rewritten_srt)).toBe((await read(files.srt)).replace(/^[a-z]/gm, "EN $&"));
    expect(await read(files.summary)).toContain("## Chapters\n\n- **00:00** From line 0\n");
  });

  it("comes from a subtitle track first, and with no model the slot is skipped", async () => {
    const ended = await (await host()).run({ source: "subtitled.mkv" });
    expect(["transcript.split", "transcript.ocr", "ai_analysis"].map((id) => statusOf(ended, id))).toEqual(
      Array(3).fill("skipped"),
    );
    expect(ended.done_nodes).toBe(ended.total_nodes);
    expect(await read(ended.output.files.srt)).toBe(SRT);
    expect(await read(ended.output.files.summary)).toMatch(/no model is configured.*\*\*00:01\*\* 你好，世界/s);
  });

  it("goes by the language of the sound track that is played, which need not be the first", async () => {
    const tracks = ["a", "s"].map((kind) => `-metadata:s:${kind}:0 language=fre -metadata:s:${kind}:1 language=eng`);
    const played = "-disposition:a:0 0 -disposition:a:1 default";
    await ffmpeg(`${SOUND} -i cues.srt -map 0 -map 0 -map 1 -map 1 -c:a flac ${tracks.join(" ")} ${played} dubbed.mkv`);
    const { context } = await (await host()).run({ source: "dubbed.mkv" }, undefined, { target_node_id: "plan" });
    expect(context.probe.audio_languages).toEqual(["fr", "en"]);
    expect(context.plan).toMatchObject({ try_speech: true, track_language: "en" });
  });

  it("comes from the user's subtitle file, in its encoding", async () => {
    await write(
      "gbk.srt",
      Buffer.concat([Buffer.from("1\n00:00:00,000 --> 00:00:01,000\n"), Buffer.from("c4e3bac3", "hex")]),
    );
    const { output } = await (await host()).run({
      source: "subtitled.mkv",
      subtitle_path: "gbk.srt",
      subtitle_encoding: "gbk",
    });
    expect(await read(output.files.transcript)).toBe("你好\n");
  });

  it("comes from the track in the spoken language, and never from a forced one", async () => {
    const { run } = await host();
    const tags = "-metadata:s:a language=chi -metadata:s:s:0 language=eng -metadata:s:s:1 language=chi";
    await ffmpeg(`-i subtitled.mkv -i caption.srt -map 0 -map 1 -c copy ${tags} two-tracks.mkv`);
    expect((await run({ source: "two-tracks.mkv" })).context.transcript.text).toBe("欢迎收看本期视频");
    await ffmpeg("-i silent.mp4 -i cues.srt -c copy -disposition:s forced forced.mkv");
    expect((await run({ source: "forced.mkv" })).output.text_source).toBe("picture");
  });

  it.each([
    ["the video is silent", { source: "silent.mp4" }, {}, "no sound"],
    ["the sound has no speech", { source: "music.mp4" }, {}, undefined],
    ["there is no transcriber", { source: "music.mp4" }, { transcriber: undefined }, "no transcriber"],
    ["the transcriber lacks the language", { source: "music.mp4", language: "zh-CN" }, {}, "knows only English"],
  ])("comes from the picture when %s", async (_, inputs, options, note) => {
    const { output } = await (await host(options)).run({ ...inputs, analysis: "never" });
    expect([output.text_source, output.lang_code]).toEqual(["picture", "zh"]);
    expect(await read(output.files.transcript)).toBe("欢迎收看本期视频\n");
    expect(output.notes).toEqual(note ? [expect.stringContaining(note)] : []);
  });

  it("comes from the picture when its subtitles show that an English-only transcriber may have misheard", async () => {
    await ffmpeg("-i silent.mp4 -i speech.wav -c:v copy -t 3 -metadata:s:a language=eng dubbed.mp4");
    const ended = await (await host()).run({ source: "dubbed.mp4" });
    const { output } = ended;
    expect(resultOf(ended, "transcript.speech").word_count).toBeGreaterThan(3);
    expect(output.text_source).toBe("picture");
  });

  it("is missing, with the cause in a note, when the picture is all there is and tesseract is not installed", async () => {
    const { output } = await (await host({ programs: { tesseract: path("absent") } })).run({ source: "silent.mp4" });
    expect(output.files).toMatchObject({ video: expect.any(String), srt: null });
    expect(output.notes[1]).toMatch(/could not be read.*tesseract/);
  });

  it("may be missing altogether, and then no model is paid", async () => {
    const { output } = await (await host({ models: model.reset() })).run({ source: "blank.mp4" });
    expect(await filesIn(output.folder)).toEqual(["summary.md", "video.mp4"]);
    expect(output.notes).toEqual(["The video has no sound.", "No text was found in the picture."]);
    expect(model.requests).toEqual([]);
  });

  it("comes from an audio file in parallel chunks, and a resume repeats only the chunk that failed", async () => {
    await ffmpeg("-f lavfi -i sine=duration=300:sample_rate=8000 podcast.wav");
    const calls = [];
    let unpaid = "transcript.transcribe[1]";
    const transcriber = {
      async transcribe(_, { nodeId }) {
        calls.push(nodeId);
        await vi.waitUntil(() => calls.length >= 3, 20_000);
        if (nodeId === unpaid) throw new TaskError("unpaid", "No balance.", { retryable: false });
        return { segments: [{ start: 1, end: 2, text: nodeId }] };
      },
    };
    const { run, resume } = await host({ transcriber });
    const failed = await run({ source: "podcast.wav" });
    expect(failed.error.code).toBe("unpaid");
    const before = calls.length;
    unpaid = "";
    const resumed = await resume(failed);
    const { output, context } = resumed;
    expect(calls.slice(before)).toEqual(["transcript.transcribe[1]"]);
    expect(context.transcript.segments.map(({ start }) => Math.round(start))).toEqual(
      resultOf(resumed, "transcript.split").chunks.map(({ start_sec }) => Math.round(start_sec + 1)),
    );
    expect(await filesIn(output.folder)).toEqual(["summary.md", "transcript.txt", "video.srt", "video.vtt"]);
  });
});

describe("the source", () => {
  it("may be a link", async () => {
    const { run } = await host({ allowedHosts: [site.host] });
    const { output } = await run({ source: `${site.url}/My%20clip.mkv`, output_dir: "linked" });
    expect(output.folder).toBe(path("linked/My clip"));
    expect(await read(output.files.srt)).toBe(SRT);
  });

  it.each(["BV1xx411c7mD", " av170001\n", "【标题】 https://www.bilibili.com/video/BV1xx411c7mD?p=2"])(
    "may be Bilibili's %j",
    async (source) => {
      // Bilibili cannot be reached from a test, so this stands in for the download.
      const payloads = [];
      const download = defineExecutor({
        type: "DOWNLOAD_BILIBILI_VIDEO",
        run: (payload) => payloads.push(payload) && { output_path: path("subtitled.mkv"), title: "标题" },
      });
      const { run } = await host({ replace: [download], secrets: { BILIBILI_COOKIES: "SESSDATA=0123456789" } });
      const { context } = await run({ source, page: 3 }, undefined, { target_node_id: "plan" });
      expect(payloads).toMatchObject([{ bvid: source, page: 3, cookies: "SESSDATA=0123456789" }]);
      expect(context.plan).toMatchObject({ title: "标题", try_speech: false });
    },
  );

  it.each([
    [{ source: "missing.mkv" }, "file_not_found"],
    [{ source: "talk.mkv", subtitle_path: "missing.srt" }, "file_not_found"],
    [{ source: "talk.mkv", model_id: "misspelt" }, "model_not_found"],
    [{ source: "talk.mkv", language: "Elvish" }, "language_unsupported"],
    [{ source: "talk.mkv", text_source: "subtitles" }, "text_source_unavailable"],
    [{ source: "talk.mkv", output_dir: ".." }, "path_outside_roots"],
    [{ source: "talk.mkv", output_dir: "cues.srt" }, "path_invalid"],
  ])("%j is refused before any work", async (inputs, code) => {
    const before = await filesIn(root);
    const { error } = await (await host({ models: model.reset() })).run(inputs);
    expect(error.code).toBe(code);
    expect(await filesIn(root)).toEqual(before);
  });
});

describe("the folder", () => {
  it("is new for each run, of the same video or another of the same name", async () => {
    const { run } = await host();
    await mkdir(path("other"));
    await copyFile(path("blank.mp4"), path("other/subtitled.mkv"));
    const first = await run({ source: "subtitled.mkv", output_dir: "twice" });
    await write("twice/subtitled/summary.md", "My own notes");
    const sources = ["subtitled.mkv", "other/subtitled.mkv"];
    const later = await Promise.all(sources.map((source) => run({ source, output_dir: "twice" })));
    expect(later.map(({ output }) => output.text_source)).toEqual(["subtitles", null]);
    expect(await filesIn(path("twice"))).toEqual(["subtitled", "subtitled (2)", "subtitled (3)"]);
    expect(await read(first.output.files.summary)).toBe("My own notes");
  });

  it.each([
    "../../up",
    "-y 100% %inputs.source% %03d: Ted's [1]",
    "..",
    "长".repeat(300),
    ".fredica-written",
    "a\0\nb",
  ])("is made for the title %#", async (title) => {
    const { output } = await (await host()).run({ ...QUICK, output_dir: "titles", title });
    expect(dirname(output.folder)).toBe(path("titles"));
    expect(await filesIn(output.folder)).toHaveLength(4);
  });
});

it("keeps the video and the transcript when the analysis fails, and resumes without paying twice", async () => {
  const { run, resume } = await host({ models: model.reset((_, { kind }) => (kind === "subtitles" ? 402 : null)) });
  const failed = await run({ source: "subtitled.mkv" });
  expect(failed.error.code).toBe("llm_quota_exceeded");
  const { folder } = failed.context.plan;
  expect(await filesIn(folder)).toEqual(["transcript.txt", "video.mp4", "video.srt", "video.vtt"]);

  model.reset();
  const { output } = await resume(failed);
  expect([output.folder, output.summary]).toEqual([folder, "<0-1>"]);
  expect(model.requests.map(({ kind }) => kind)).toEqual(["subtitles"]);
});

it("analyses an earlier run's transcript once there is a model", async () => {
  const models = [];
  const { run } = await host({ models: () => models });
  const first = await run(QUICK);
  models.push(...model.reset());
  const { output } = await run(undefined, undefined, { from_run_id: first.id, start_node_id: "ai_analysis" });
  expect(output).toMatchObject({ folder: first.output.folder, summary: "<0-1>", notes: [] });
  expect(await read(output.files.summary)).toContain("## Summary");
});

describe("a fork", () => {
  async function forkWith(engine, child) {
    const { id: sub_def_id } = await engine.definitions.create({ name: "My analysis", ...child });
    const fork = await engine.definitions.fork(videoPipeline.id);
    const nodes = fork.nodes.map((node) => (node.id === "ai_analysis" ? { ...node, sub_def_id } : node));
    return (await engine.definitions.update({ id: fork.id, expected_version: fork.version, nodes })).id;
  }
  const giving = (output) => ({ nodes: [{ id: "only", type: "MERGE" }], output });

  it("runs its own slot, which gives only a summary, on a real video", async () => {
    const { engine, run } = await host({ models: model.reset(() => ({ verdict: "Bring <water>." })) });
    const json_schema = { type: "object", properties: { verdict: { type: "string" } }, required: ["verdict"] };
    const payload_tpl = { user_prompt: "[0] %inputs.title%\n%inputs.text%", json_schema };
    const id = await forkWith(engine, {
      nodes: [{ id: "ask", type: "TASK", task_type: "LLM_CALL", payload_tpl }],
      output: { summary: "%context.ask.verdict%" },
    });
    const { output } = await run({ source: "talk.mkv" }, id);
    expect(model.requests.map(({ prompt }) => prompt)).toEqual([expect.stringMatching(/talk\n.*weather/)]);
    expect(await read(output.files.summary)).toContain("## Summary\n\nBring \\<water\\>.\n\n## Notes");
    expect(await filesIn(output.folder)).toEqual([
      "summary.md",
      "transcript.txt",
      "video.mp4",
      "video.srt",
      "video.vtt",
    ]);
  });

  it.each([
    ["plain text", "About %inputs.title%", { summary: "About speech", notes: [] }],
    ["an LLM_CALL's result", { text: "Short" }, { summary: "Short", notes: [] }],
    ["no summary", { text: "The transcript", words: 2 }, { summary: null, notes: ['The analysis gave no "summary".'] }],
  ])("may have a slot that needs no model and gives %s", async (_, given, expected) => {
    const { engine, run } = await host();
    const id = await forkWith(engine, giving(given));
    expect((await run(QUICK, id)).output).toMatchObject(expected);
  });

  it("of a tenant's, on a host with no model, skips only a slot that asks one", async () => {
    const tenant = (await host({ isShared: true })).engine.forTenant("acme");
    const asking = { nodes: [{ id: "ask", type: "TASK", task_type: "LLM_CALL", payload_tpl: { user_prompt: "Hi" } }] };
    const slotOf = async (child, analysis = "auto") => {
      const request = { workflow_def_id: await forkWith(tenant, child), inputs: { ...QUICK, analysis } };
      return statusOf(await tenant.runs.wait((await tenant.runs.start(request)).id), "ai_analysis");
    };
    expect(await slotOf(giving("Short"))).toBe("completed");
    expect(await slotOf(giving("Short"), "never")).toBe("skipped");
    expect(await slotOf(asking)).toBe("skipped");
    expect(await slotOf(asking, "always")).toBe("failed");
  });

  it("is told which field of its slot's result is wrong", async () => {
    const { engine, run } = await host();
    const id = await forkWith(engine, giving({ subtitles: { lang_code: "/../x", segments: [] } }));
    const { error } = await run(QUICK, id);
    expect(error.message).toContain("analysis.subtitles.lang_code");
  });
});
