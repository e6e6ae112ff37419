// The model's process. Its arguments are the model's folder and the number of threads.
import { readFile } from "node:fs/promises";
import type { TranscriptionRequest } from "@fredica/executors-media";
import type { Whisper } from "../model/whisper";
import { transcribe } from "../speech/transcribe";
import type { Order, Report } from "./messages";

const WAV_HEADER_BYTES = 44;
/** Whisper's codes where they are not ISO 639's, and the nearest language for those that only some models know. */
const WHISPER_CODES: Record<string, string> = { jv: "jw", nb: "no", yue: "zh" };

const [folder = "", threads] = process.argv.slice(2);
const report = (message: Report): unknown => process.connected && process.send?.(message);
let whisper: Whisper | undefined;
let current: AbortController | undefined;

async function answer(request: TranscriptionRequest, signal: AbortSignal): Promise<Report> {
  try {
    // Imported here, so that a machine on which the runtime cannot load is told why.
    whisper ??= await (await import("../model/whisper")).loadWhisper(folder, Number(threads));
  } catch (error) {
    const message = `The speech model in ${folder} cannot be loaded: ${(error as Error).message}`;
    return { kind: "failed", code: "speech_model_unavailable", message };
  }
  const known = whisper.settings.lang_to_id;
  const language =
    request.language && [request.language, WHISPER_CODES[request.language]].find((code) => known[`<|${code}|>`]);
  if (request.language && !language) {
    const message = `Whisper does not know the language "${request.language}".`;
    return { kind: "failed", code: "language_unsupported", message };
  }
  const sound = (await readFile(request.wavPath)).subarray(WAV_HEADER_BYTES);
  const samples = new Int16Array(sound.buffer, sound.byteOffset, sound.length >> 1);
  const wishes = { language, prompt: request.prompt, isTraditional: request.script === "Hant" };
  const onProgress = (fraction: number) => report({ kind: "progress", fraction });
  const heard = await transcribe(whisper, samples, wishes, { signal, onProgress });
  return { kind: "done", transcription: { ...heard, language: heard.language?.replace("jw", "jv") } };
}

process.on("message", (order: Order) => {
  if (order === "stop") return current?.abort();
  current = new AbortController();
  answer(order, current.signal).then(report, (error: Error) => {
    report({ kind: "failed", code: "transcription_failed", message: `Whisper failed: ${error.message}` });
  });
});
process.on("disconnect", () => process.exit());
// Ctrl+C reaches this process too, but what it means is for the host to say.
process.on("SIGINT", () => {});
