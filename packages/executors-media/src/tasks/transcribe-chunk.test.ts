import { once } from "node:events";
import { Readable } from "node:stream";
import { beforeAll, expect, it, vi } from "vitest";
import { serve } from "../../test/server";
import { speak } from "../../test/speech";
import { SOUND, workspace } from "../../test/workspace";
import { openAiTranscriber, pocketsphinxTranscriber } from "../index";

const KEY = "sk-test-0123456789";
let answer = (_response) => {};
let form = new FormData();
const service = await serve(async (request, response) => {
  form = await new Response(Readable.toWeb(request), { headers: request.headers }).formData();
  answer(response);
});
const { run, ffmpeg, path } = workspace();
const reply = (status, body, headers = {}) => {
  answer = (response) =>
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
};
const transcribe = (payload = {}, settings = {}, context = {}) => {
  const transcriber = openAiTranscriber({ baseUrl: `${service.url}/v1/`, apiKey: KEY, ...settings });
  return run("TRANSCRIBE_CHUNK", { input_path: "a.flac", ...payload }, { options: { transcriber }, ...context });
};

beforeAll(() => ffmpeg(`${SOUND} -metadata title=private a.flac`));

it("uploads only the sound, and puts the answer on the recording's clock", async () => {
  const segments = [
    { start: 0.5, end: 1, text: " 你好，" },
    { start: 1, end: 29.98, text: "世界" },
  ];
  reply(200, { text: "你好，世界", language: "chinese", segments });
  const usage = [];
  const result = await transcribe({ start_sec: 29.5, prompt: "问候" }, {}, { recordUsage: (used) => usage.push(used) });
  expect(result).toMatchObject({ lang_code: "zh", word_count: 4, start_sec: 29.5, duration_sec: 2 });
  expect(result.segments).toEqual([
    { start: 30, end: 30.5, text: "你好，" },
    { start: 30.5, end: 31.5, text: "世界" },
  ]);
  expect(service.requests.at(-1)).toMatchObject({
    url: "/v1/audio/transcriptions",
    headers: { authorization: `Bearer ${KEY}` },
  });
  expect(Object.fromEntries(form)).toMatchObject({
    model: "whisper-1",
    response_format: "verbose_json",
    prompt: "问候",
  });
  expect(form.get("file").size).toBe(44 + 2 * 32_000);
  expect(usage).toEqual([{ audio_seconds: 2 }]);
});

it("spreads sentences over the chunk for a model that gives no times", async () => {
  reply(200, { text: "Hello. How are you?" });
  const { segments } = await transcribe({ language: "en-US" }, { model: "gpt-4o-transcribe" });
  expect(Object.fromEntries(form)).toMatchObject({ response_format: "json", language: "en" });
  expect(segments).toEqual([
    { start: 0, end: 0.5, text: "Hello." },
    { start: 0.5, end: 2, text: "How are you?" },
  ]);
});

it("ends those sentences at the pauses, and takes gpt-transcribe's language", async () => {
  const sentences = [
    "Good morning.",
    "Today we are going to walk to the old harbour.",
    "It is far.",
    "Bring some water with you.",
  ];
  const spoken = await speak(path("talk.wav"), sentences, (index) => [1.5, 0.4, 1.8, 0.6][index]);
  reply(200, { text: sentences.join(" "), languages: [{ code: "nl" }] });
  const result = await transcribe({ input_path: "talk.wav" }, { model: "gpt-transcribe" });
  expect(result.lang_code).toBe("nl");
  const near = (time) => expect.toSatisfy((found) => Math.abs(found - time) < 0.25);
  expect(result.segments).toEqual(spoken.map(({ text, start, end }) => ({ text, start: near(start), end: near(end) })));
});

it.each([
  ["zh", "Hans"],
  ["zh-TW", "Hant"],
  ["zh_hant_HK", "Hant"],
  ["Chinese", undefined],
  [undefined, undefined],
])("tells the transcriber that %s is written in %s", async (language, script) => {
  const transcribe = vi.fn(async () => ({ segments: [] }));
  await run("TRANSCRIBE_CHUNK", { input_path: "a.flac", language }, { options: { transcriber: { transcribe } } });
  expect(transcribe.mock.calls[0][0].script).toBe(script);
});

it.each([
  [
    401,
    { error: { message: `Incorrect key: ${KEY}` } },
    { code: "transcriber_unauthorized", retryable: false, message: expect.stringMatching(/key: \*\*\*$/) },
  ],
  [
    429,
    { error: { message: "Pay up", code: "insufficient_quota" } },
    { code: "transcriber_no_credit", retryable: false },
  ],
  [429, { error: "Slow down" }, { code: "rate_limited", retryable: true, retryAfterMs: 7000 }],
  [
    400,
    { detail: "No such model" },
    { code: "transcription_failed", retryable: false, message: expect.stringMatching(/No such model$/) },
  ],
  [502, "<html>\nBad gateway</html>", { code: "transcriber_unavailable", retryable: true }],
  [200, { error: "Out of memory" }, { code: "transcription_failed", message: expect.stringMatching(/Out of memory$/) }],
])("explains HTTP %i %j", async (status, body, error) => {
  reply(status, body, { "retry-after": "7" });
  await expect(transcribe()).rejects.toMatchObject(error);
});

it("closes the connection on cancel, and gives up on a silent service", async () => {
  const cancel = new AbortController();
  let closed = Promise.resolve([]);
  answer = (response) => {
    closed = once(response, "close");
    cancel.abort(new Error("cancelled"));
  };
  await expect(transcribe({}, {}, { signal: cancel.signal })).rejects.toThrow("cancelled");
  await closed;
  await expect(transcribe({}, { timeoutMs: 100 })).rejects.toThrow("nothing came within 100 ms");
});

it("refuses what is too long for one upload", async () => {
  await ffmpeg("-f lavfi -i anullsrc=r=8000:cl=mono -t 781 long.flac");
  await expect(transcribe({ input_path: "long.flac" })).rejects.toMatchObject({ code: "chunk_too_long" });
});

it("says how to pick a transcriber", async () => {
  await expect(run("TRANSCRIBE_CHUNK", { input_path: "a.flac" })).rejects.toThrow(
    /whisperTranscriber.*openAiTranscriber/,
  );
  expect(() => openAiTranscriber({ baseUrl: "localhost:8000" })).toThrow(/baseUrl/);
});

it("has pocketsphinx hear nothing in silence, and refuse other languages", async () => {
  await ffmpeg("-f lavfi -i anullsrc -t 3 silence.wav");
  const context = { options: { transcriber: pocketsphinxTranscriber() } };
  expect((await run("TRANSCRIBE_CHUNK", { input_path: path("silence.wav") }, context)).segments).toEqual([]);
  await expect(run("TRANSCRIBE_CHUNK", { input_path: "a.flac", language: "zh" }, context)).rejects.toThrow(
    "only English",
  );
});

it("has pocketsphinx take no words from a tune", async () => {
  const note = (harmonic) => `sin(${2 * harmonic}*PI*220*pow(2,mod(floor(t/0.4)*5,12)/12)*t)`;
  await ffmpeg(`-f lavfi -i aevalsrc='0.3*exp(-4*mod(t,0.4))*(${note(1)}+0.5*${note(2)}+0.3*${note(3)})':d=8 tune.wav`);
  const lines = [];
  const context = { options: { transcriber: pocketsphinxTranscriber() }, log: (line) => lines.push(line) };
  expect((await run("TRANSCRIBE_CHUNK", { input_path: "tune.wav" }, context)).segments).toEqual([]);
  expect(lines).toEqual([expect.stringContaining("music or noise")]);
});
