import { chmod, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { WorkflowEngine } from "@fredica/core";
import { llmExecutors } from "@fredica/executors-llm";
import { mediaExecutors } from "@fredica/executors-media";
import { MemoryStore } from "@fredica/store-memory";
import { expect, it, onTestFinished } from "vitest";
import { serve } from "../../executors-media/test/server";
import { PICTURE, SOUND, workspace } from "../../executors-media/test/workspace";
import { workflowExecutors } from "../src";

const SECRET = "tok_9fK2xQ7mZp41LbVw3sYd8HnR6cJ5";
const PARTS = Array.from({ length: SECRET.length - 7 }, (_, at) => SECRET.slice(at, at + 8).toLowerCase());
const partsIn = (value) => PARTS.filter((part) => JSON.stringify(value).toLowerCase().includes(part));

const { root, outside, path, ffmpeg } = workspace();
await ffmpeg(`${PICTURE} -pix_fmt yuv420p clip.mp4`);
await ffmpeg(`${SOUND} sound.flac`);

/** It says its hint again in two segments, as Whisper may where it hears no speech. */
const transcriber = {
  transcribe: async ({ prompt }) => ({
    segments: [prompt.slice(0, 16), prompt.slice(16)].map((text, at) => ({ start: at, end: at + 1, text })),
  }),
};

/** Serves a video, and a model that says its prompt again in tokens of four characters, less the last few. */
const site = await serve(async (request, response) => {
  if (request.url.endsWith(".mp4"))
    return response.writeHead(200, { "content-type": "video/mp4" }).end(await readFile(path("clip.mp4")));
  if (!request.url.startsWith("/v1/chat")) return response.writeHead(404).end(request.url.slice(0, -5));
  const tokens = `The token is ${SECRET.slice(0, -4)}`.match(/.{1,4}/g).map((content) => ({ delta: { content } }));
  const choices = [...tokens, { delta: {}, finish_reason: "stop" }];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`).join(""));
});

/** The real program, behind a script that notes its arguments. */
async function noting(command) {
  const script = join(outside, command);
  await writeFile(script, `#!/bin/sh\necho "$@" >> "${outside}/arguments"\nexec ${command} "$@"\n`);
  await chmod(script, 0o755);
  return script;
}

async function host() {
  const roots = [root];
  const programs = { ytDlp: await noting("yt-dlp"), ffmpeg: await noting("ffmpeg"), ffprobe: await noting("ffprobe") };
  const models = ["chat", "image"].map((kind) => ({ id: kind, model: kind, kind, base_url: `http://${site.host}/v1` }));
  const executors = [
    ...mediaExecutors({ roots, programs, transcriber, allowedHosts: [site.host] }),
    ...llmExecutors({ roots, models }),
    ...workflowExecutors({ roots }),
  ];
  const engine = new WorkflowEngine({ store: new MemoryStore(), executors, secrets: { T: SECRET } });
  const events = [];
  engine.on("event", (event) => events.push(event));
  await engine.start();
  onTestFinished(() => engine.stop());
  const workflowOf = (task_type, payload_tpl) => ({
    name: "w",
    nodes: [{ id: "n", type: "TASK", task_type, payload_tpl }],
  });
  /** Runs one task, and checks all that it leaves. */
  const run = async (type, payload) => {
    const { id } = await engine.definitions.create(workflowOf(type, payload));
    const ended = await engine.runs.wait((await engine.runs.start({ workflow_def_id: id })).id);
    const streamed = events.flatMap(({ items = [] }) => items.map(({ text }) => text)).join("");
    const args = await readFile(join(outside, "arguments"), "utf8").catch(() => "");
    expect(partsIn([ended, events, streamed, args, await readdir(root, { recursive: true })])).toEqual([]);
    return { ...ended, streamed, args };
  };
  return { engine, workflowOf, run };
}

it("hides a secret that a model repeats in part, in its tokens and in its answer", async () => {
  const { streamed, context } = await (await host()).run("LLM_CALL", { user_prompt: "Say %secrets.T%" });
  expect([streamed, context.n.text]).toEqual(["The token is ***", "The token is ***"]);
});

it("hides one that a transcriber repeats from its hint", async () => {
  const { context } = await (await host()).run("TRANSCRIBE_CHUNK", { input_path: "sound.flac", prompt: "%secrets.T%" });
  expect(context.n.segments[0].text).toContain("***");
});

it("hides one that a split would cut in two", async () => {
  const { context } = await (await host()).run("LLM_SPLIT", { text: "x%secrets.T%".repeat(100), max_part_tokens: 32 });
  expect(context.n.parts.map(({ text }) => text).join("")).toBe("x***".repeat(100));
});

it("keeps a link's secret out of arguments, names and errors", async () => {
  const { run } = await host();
  const { context, args } = await run("DOWNLOAD_VIDEO", { url: `http://${site.host}/%secrets.T%.mp4` });
  expect(args).toContain("--batch-file");
  expect(await readFile(context.n.output_path)).not.toHaveLength(0);
  const { error } = await run("DOWNLOAD_VIDEO", { url: `http://${site.host}/gone/%secrets.T%` });
  expect(error.code).toBe("download_failed");
}, 60_000);

it("refuses a secret in every other field of the media and pipeline tasks", async () => {
  const { engine, workflowOf } = await host();
  const accepted = new Set();
  for (const { type, input_schema } of await engine.taskTypes()) {
    if (/^(LLM|IMAGE)_/.test(type)) continue;
    for (const field of Object.keys(input_schema.properties)) {
      const { errors } = await engine.definitions.validate(workflowOf(type, { [field]: "a/%inputs.x ?? secrets.T%" }));
      if (!errors.some(({ code }) => code === "secret_not_allowed")) accepted.add(field);
    }
  }
  expect([...accepted].sort()).toEqual(["bvid", "cookies", "prompt", "url"]);
  const { errors } = await engine.definitions.validate(
    workflowOf("PROBE_MEDIA", { input_path: "%inputs.secrets.path%" }),
  );
  expect(errors).toEqual([]);
});
