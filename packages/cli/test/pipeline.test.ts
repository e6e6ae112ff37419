import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { answerChat, oneTask, sample, serve, user } from "./command";

const PIPELINE = "sys_video_pipeline";
const LINES = ["This is a short sample.", "It has a picture and a voice.", "Now try your own."];

it("runs the pipeline by its id, with no model", async () => {
  const me = user();
  const { code, stdout, stderr } = await me.run([PIPELINE, "-i", `source=${sample}`]);
  const { folder, files } = parse(stdout);
  expect([code, folder]).toEqual([0, join(me.data, "output/sample")]);
  expect(readFileSync(files.summary, "utf8")).toContain("Now try one of your own.");
  expect(stderr).toContain("For a summary, set FREDICA_MODEL");
  expect(stderr).not.toMatch(/skipped|has_video/);
});

it("shows a run of the pipeline by its top level, and the inside of a slot only where it went wrong", async () => {
  const me = user();
  const { stdout } = await me.run([PIPELINE, "-i", `source=${sample}`, "-i", "text_source=speech", "--json"]);
  const shown = (await me.fredica(["runs", "show", JSON.parse(stdout).id])).stdout;
  const table = shown.slice(shown.indexOf("NODE "));
  expect(table).toMatch(/^probe +completed/m);
  expect(table.match(/^\w+\.\S+/gm)).toEqual(["transcript.transcribe", "transcript.transcribe[0]"]);
  expect(table.match(/^\S+(?=.*The speech model)/gm)).toEqual(["transcript.transcribe[0]"]);
});

it("gives one line for a file that is no video", async () => {
  const me = user();
  me.write("notes.mkv", "This is no video.");
  const { code, stderr } = await me.run([PIPELINE, "-i", "source=notes.mkv"]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .*notes\.mkv.*\n$/)]);
});

it("resumes a failed analysis from another folder, and does not ask for the summary again", async () => {
  const asked = [];
  const { url } = await serve(async (request, response) => {
    const isSummary = !(await text(request)).includes("subtitle lines");
    if (asked.push(isSummary) === 2) return response.writeHead(402).end();
    const summary = { summary: "A sample.", topics: [], chapters: [] };
    answerChat(
      response,
      JSON.stringify(isSummary ? summary : { lines: LINES.map((text, at) => ({ line: at + 1, text })) }),
    );
  });
  const me = user();
  const env = { FREDICA_MODEL: "scripted", FREDICA_MODEL_URL: url };
  copyFileSync(sample, join(me.cwd, "talk.mkv"));
  const failed = await me.run([PIPELINE, "-i", "source=talk.mkv", "-i", "output_dir=out"], { env });
  expect(readdirSync(join(me.cwd, "out/talk"))).toEqual(expect.arrayContaining(["video.mp4", "transcript.txt"]));

  const command = failed.stderr.match(/fredica (runs resume \S+)/)[1].split(" ");
  const { stdout } = await me.start(command, { env, folder: me.data }).ended;
  expect(parse(stdout)).toMatchObject({
    summary: "A sample.",
    files: { rewritten_srt: join(me.cwd, "out/talk/video.en.srt") },
  });
  expect(asked).toEqual([true, false, false]);
});

it("names the input for a subtitle file's encoding, and finds the mended file from another folder", async () => {
  const me = user();
  const cue = "1\n00:00:01,000 --> 00:00:02,000\ncafé au lait\n";
  me.write("cues.srt", Buffer.from(cue, "latin1"));
  const failed = await me.run([PIPELINE, "-i", `source=${sample}`, "-i", "subtitle_path=cues.srt"]);
  expect(failed.stderr).toContain("-i subtitle_encoding=");

  me.write("cues.srt", cue);
  const command = failed.stderr.match(/fredica (runs resume \S+)/)[1].split(" ");
  const { stdout } = await me.start(command, { folder: me.data }).ended;
  expect(readFileSync(parse(stdout).files.transcript, "utf8")).toBe("café au lait\n");
});

it("grants a resumed file nothing through its defaults", async () => {
  const me = user();
  const input_schema = { properties: { video: { type: "string", default: sample } } };
  me.write("probe.json", oneTask("PROBE_MEDIA", { input_path: "%inputs.video%" }, { input_schema }));
  const resume = async ({ id }, ...more) =>
    JSON.parse((await me.start(["runs", "resume", id, "--json", ...more]).ended).stdout);
  const again = await resume(JSON.parse((await me.run(["probe.json", "--json"])).stdout));
  expect(again.error.code).toBe("path_outside_roots");
  expect((await resume(again, "--allow-path", sample)).status).toBe("completed");
});

it("reads the subtitles beside a video that is outside the current folder", async () => {
  const me = user();
  copyFileSync(sample, join(me.home, "talk.mkv"));
  writeFileSync(join(me.home, "talk.en.srt"), "1\n00:00:01,000 --> 00:00:02,000\nFrom beside\n");
  const { stdout } = await me.run([
    PIPELINE,
    "-i",
    `source=${join(me.home, "talk.mkv")}`,
    "--to",
    "transcript",
    "--json",
  ]);
  expect(JSON.parse(stdout).context.transcript.text).toBe("From beside");
});
