import { execFile, execFileSync } from "node:child_process";
import { rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { workspace } from "../../executors-media/test/workspace";
import { whisperTranscriber } from "../src/index";
import { usableCores } from "../src/process/usable-cores";
import { writeMadeUpModel } from "./made-up-model";

const { run, ffmpeg, path } = workspace();
beforeAll(() => ffmpeg("-f lavfi -i sine=duration=0.5 -ar 16000 -bitexact a.wav"));

let count = 0;
function madeUp() {
  const folder = writeMadeUpModel(path(`model-${count++}`));
  const transcriber = whisperTranscriber({ folder, threads: 1 });
  onTestFinished(() => transcriber.close());
  return {
    folder,
    transcribe: (payload = {}, context = {}) =>
      run("TRANSCRIBE_CHUNK", { input_path: "a.wav", ...payload }, { options: { transcriber }, ...context }),
    processId: () => Number(execFileSync("pgrep", ["-P", String(process.pid), "-f", folder], { encoding: "utf8" })),
  };
}

it("transcribes chunks that come together in one process, which reads the model once", async () => {
  const { transcribe, folder, processId } = madeUp();
  const results = await Promise.all([10, 20, 30].map((start_sec) => transcribe({ start_sec })));
  expect(results.map(({ text, lang_code, segments }) => [text, lang_code, Math.floor(segments[0].start)])).toEqual([
    ["hello", "en", 10],
    ["hello", "en", 20],
    ["hello", "en", 30],
  ]);
  const first = processId();
  writeFileSync(join(folder, "model.safetensors"), "spoilt");
  expect([(await transcribe()).text, processId()]).toEqual(["hello", first]);
});

it("stops on cancel, and gives the next chunk its own answer", async () => {
  const { transcribe } = madeUp();
  await ffmpeg("-f lavfi -i sine=duration=700:sample_rate=16000 long.wav");
  const cancel = new AbortController();
  const reached = [];
  const progress = (fraction) => fraction > 0 && reached.push(fraction) && cancel.abort(new Error("cancelled"));
  await expect(transcribe({ input_path: "long.wav" }, { signal: cancel.signal, progress })).rejects.toThrow(
    "cancelled",
  );
  expect((await transcribe()).text).toBe("hello");
  expect(Math.max(...reached)).toBeLessThan(0.9);
});

it("fails a chunk whose process dies, and starts another for the retry", async () => {
  const { transcribe, processId } = madeUp();
  await transcribe();
  const id = processId();
  const progress = (fraction) => fraction === 0 && process.kill(id, "SIGKILL");
  await expect(transcribe({}, { progress })).rejects.toMatchObject({
    code: "transcriber_unavailable",
    retryable: true,
  });
  expect((await transcribe()).text).toBe("hello");
});

it("keeps a program running while it transcribes, and no longer", async () => {
  const program = `
    const transcriber = require("@fredica/transcriber-whisper").whisperTranscriber({ folder: process.argv[1] });
    const transcribe = () => transcriber.transcribe({ wavPath: process.argv[2] }, { signal: new AbortController().signal, progress() {} });
    transcribe().then(transcribe).then(({ segments }) => console.log(segments[0].text));`;
  const args = ["--input-type=commonjs", "-e", program, madeUp().folder, path("a.wav")];
  expect((await promisify(execFile)(process.execPath, args)).stdout).toBe("hello\n");
});

it.each([
  ["lacks tokenizer.json", (folder) => rmSync(join(folder, "tokenizer.json"))],
  ["model.safetensors is cut short", (folder) => truncateSync(join(folder, "model.safetensors"), 20_000)],
  [
    "is not a safetensors file",
    (folder) => writeFileSync(join(folder, "model.safetensors"), "version https://git-lfs"),
  ],
  ["config.json is not JSON", (folder) => writeFileSync(join(folder, "config.json"), "<html>")],
  ['lacks the "alignment_heads"', (folder) => writeFileSync(join(folder, "generation_config.json"), "{}")],
])("says of a folder: %s", async (message, spoil) => {
  const { transcribe, folder } = madeUp();
  spoil(folder);
  await expect(transcribe()).rejects.toMatchObject({
    code: "speech_model_unavailable",
    retryable: false,
    message: expect.stringContaining(message),
  });
  writeMadeUpModel(folder);
  expect((await transcribe()).text).toBe("hello");
});

it("refuses a language that the model lacks, and wrong options", async () => {
  await expect(madeUp().transcribe({ language: "zu" })).rejects.toMatchObject({ code: "language_unsupported" });
  expect(() => whisperTranscriber({ model: "small" })).toThrow("whisper-small");
  expect(() => whisperTranscriber({ model: "whisper-tiny", folder: "." })).toThrow("not both");
});

it("fails, and does not report silence, when the model cannot be had", async () => {
  vi.stubEnv("HF_HUB_OFFLINE", "1").stubEnv("HF_HUB_CACHE", path("cache"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const options = { transcriber: whisperTranscriber() };
  await expect(run("TRANSCRIBE_CHUNK", { input_path: "a.wav" }, { options })).rejects.toThrow("is not on this machine");
});

it("keeps to a container's share of the cores", () => {
  const coresWith = (text) => {
    writeFileSync(path("cpu.max"), text);
    return usableCores(path("cpu.max"));
  };
  expect(["50000 100000\n", "150000 100000\n", "max 100000\n"].map(coresWith)).toEqual([
    1,
    1,
    usableCores(path("none")),
  ]);
});
