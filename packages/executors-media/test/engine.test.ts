import { readFile } from "node:fs/promises";
import { MemoryStore } from "@fredica/store-memory";
import { afterAll, expect, it } from "vitest";
import { formatSrt, mediaExecutors, pocketsphinxTranscriber } from "../src/index";
import { startChainEngine } from "./chain-engine.mjs";
import { serve } from "./server";
import { editDistance, speak } from "./speech";
import { workspace } from "./workspace";

const SENTENCES = [
  "the weather is nice today and we are going to the park",
  "please remember to bring some water",
  "my brother works in a small office near the river",
  "she bought three books at the market yesterday",
  "the train leaves early in the morning",
  "nobody told me about the meeting",
  "we should finish this work before dinner",
  "thank you for watching this video",
];
const LOGIN = "session=0123456789abcdef";

const { root, path, ffmpeg, partialFiles } = workspace();
const site = await serve(async ({ url, headers }, response) => {
  if (url === "/stalls.mp4") return;
  if (headers.cookie !== LOGIN) return response.writeHead(403).end();
  response.writeHead(200, { "content-type": "video/mp4" }).end(await readFile(path("talk.mp4")));
});
const executors = mediaExecutors({ roots: [root], allowedHosts: [site.host], transcriber: pocketsphinxTranscriber() });
const { engine, runChain } = await startChainEngine({ store: new MemoryStore(), executors, secrets: { LOGIN } });
afterAll(() => engine.stop());

it("goes from a link to subtitles whose words and times are right", async () => {
  const spoken = await speak(path("speech.wav"), SENTENCES);
  await ffmpeg("-f lavfi -i color=size=64x64:rate=2 -i speech.wav -ar 44100 -t 40 talk.mp4");
  const reporting = new Set();
  engine.on("event", (event) => event.type === "node.progress" && reporting.add(event.node_id));

  const run = await runChain([
    ["download", "DOWNLOAD_VIDEO", { url: `${site.url}/talk.mp4`, cookies: "%secrets.LOGIN%" }],
    ["audio", "EXTRACT_AUDIO", { input_path: "%context.download.output_path%", output_path: "audio.wav" }],
    ["split", "SPLIT_AUDIO", { input_path: "%context.audio.output_path%", output_dir: "chunks", max_chunk_sec: 9 }],
    [
      "transcribe",
      "TRANSCRIBE_CHUNK",
      { input_path: "%item.path%", start_sec: "%item.start_sec%", language: "%inputs.language ?? null%" },
      { for_each: "%context.split.chunks%" },
    ],
    ["merge", "MERGE_TRANSCRIPTION", { chunks: "%context.transcribe%", output_path: "talk.srt" }],
  ]);

  expect(run.error).toBeNull();
  expect(run.context.split.chunks.length).toBeGreaterThan(3);
  const { text, segments, lang_code, srt_path } = run.context.merge;
  const words = SENTENCES.join(" ").split(" ");
  expect(1 - editDistance(words, text.split(/\s/)) / words.length).toBeGreaterThanOrEqual(0.8);
  expect(segments).toHaveLength(spoken.length);
  const errors = spoken.flatMap(({ start, end }, index) => [segments[index].start - start, segments[index].end - end]);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThanOrEqual(0.3);
  expect(lang_code).toBe("en");
  expect(await readFile(srt_path, "utf8")).toBe(formatSrt(segments));
  expect([...reporting]).toEqual(expect.arrayContaining(["audio", "split", "transcribe[0]"]));
  expect(JSON.stringify(run)).not.toContain(LOGIN);
});

it("leaves nothing behind after a timeout", async () => {
  const run = await runChain([["download", "DOWNLOAD_VIDEO", { url: `${site.url}/stalls.mp4` }, { timeout_ms: 1000 }]]);
  expect(run.error.code).toBe("task_timeout");
  await expect.poll(partialFiles).toEqual([]);
});

it("names a misspelt field", async () => {
  const failure = await runChain([["probe", "PROBE_MEDIA", { input_path: "a.mp4", imput: 1 }]]).then(
    ({ error }) => error,
    (error) => error,
  );
  expect(failure.message).toContain("imput");
});
