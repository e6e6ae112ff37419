// Splits, transcribes and merges each file that is named, on an engine, as the video pipeline does.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { mediaExecutors } from "@fredica/executors-media";
import { MemoryStore } from "@fredica/store-memory";
import { whisperTranscriber } from "@fredica/transcriber-whisper";
import { startChainEngine } from "../../packages/executors-media/test/chain-engine.mjs";
import { answer, scratchFolder } from "../measure.mjs";

const [model, ...files] = process.argv.slice(2);
const transcriber = whisperTranscriber({ model });
await transcriber.download();
const executors = mediaExecutors({ roots: [scratchFolder(), ...new Set(files.map(dirname))], transcriber });
const { runChain } = await startChainEngine({ store: new MemoryStore(), executors });

const results = [];
for (const input_path of files) {
  const start = performance.now();
  const chunk = { input_path: "%item.path%", start_sec: "%item.start_sec%" };
  const run = await runChain([
    ["split", "SPLIT_AUDIO", { input_path, output_dir: "chunks" }],
    ["text", "TRANSCRIBE_CHUNK", chunk, { for_each: "%context.split.chunks%", max_parallel: 4 }],
    ["merge", "MERGE_TRANSCRIPTION", { chunks: "%context.text%", output_path: "out.srt" }],
  ]);
  if (run.error) throw new Error(run.error.message);
  const text = run.context.text.map((part) => part.text).join(" ");
  results.push({ text, seconds: (performance.now() - start) / 1000 });
}

/** Only Linux tells the peak of another process. */
function modelPeakMiB() {
  if (process.platform !== "linux") return Number.NaN;
  const pid = execFileSync("pgrep", ["-P", String(process.pid), "-f", "worker.js"], { encoding: "utf8" }).trim();
  return readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024;
}

answer({ results, hostMiB: process.resourceUsage().maxRSS / 1024, modelMiB: modelPeakMiB() });
