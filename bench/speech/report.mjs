import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { figure, inBench, measure, printTable, scratchFolder } from "../measure.mjs";
import { clipsIn, errorRate, joinClips } from "./clips.mjs";

const MODEL = process.env.WHISPER_MODEL ?? "whisper-small";
const ours = (recordings) => measure("speech/ours.mjs", MODEL, ...recordings.map(({ path }) => path));
const errorsOf = (recordings, results) => errorRate(recordings.map(({ text }, index) => [text, results[index].text]));

function peer(mode, recordings) {
  const { PYTHON = "python3", FASTER_WHISPER_MODEL = MODEL.replace("whisper-", "") } = process.env;
  const script = inBench("speech/faster_whisper_peer.py");
  const args = [script, FASTER_WHISPER_MODEL, availableParallelism(), mode, ...recordings.map(({ path }) => path)];
  return JSON.parse(execFileSync(PYTHON, args.map(String), { stdio: ["ignore", "pipe", "inherit"] }));
}

function errors(folders) {
  const rows = folders.map((folder) => {
    const clips = clipsIn(folder);
    const { total, percent } = errorsOf(clips, ours(clips).results);
    return [basename(folder), clips.length, total, percent];
  });
  printTable([MODEL, "Clips", "Words or characters", "Wrong"], rows);
}

/** The first recording is one clip, whose time takes in the loading of the model. */
function speed(folders) {
  const scratch = scratchFolder();
  const made = (folder, name, shape) => ({ name, ...joinClips(clipsIn(folder), join(scratch, `${name}.wav`), shape) });
  const recordings = [
    made(folders[0], "One clip, from cold", { seconds: 1 }),
    ...folders.flatMap((folder) => [
      made(folder, basename(folder), { seconds: 75 }),
      made(folder, `${basename(folder)}, with pauses`, { seconds: 50, pauseSec: 5 }),
    ]),
  ];
  const sides = [ours(recordings), peer("default", recordings), peer("fast", recordings)];
  const rows = recordings.map((recording, index) => {
    const results = sides.map((side) => side.results[index]);
    const cells = results.map(
      (result) => `${figure(result.seconds)} s, ${errorsOf([recording], [result]).percent} wrong`,
    );
    const ratios = results.slice(1).map(({ seconds }) => `${(seconds / results[0].seconds).toFixed(1)}×`);
    return [recording.name, `${Math.round(recording.seconds)} s`, ...cells, ratios.join(", ")];
  });
  printTable([MODEL, "Length", "Fredica", "faster-whisper", "faster-whisper, greedy with VAD", "Ratios"], rows);
}

function memory([folder, ...lengths]) {
  const path = join(scratchFolder(), "talk.wav");
  const rows = (lengths.length > 0 ? lengths : [6, 60]).map((minutes) => {
    const recording = joinClips(clipsIn(folder), path, { seconds: minutes * 60 });
    const { hostMiB, modelMiB, results } = ours([recording]);
    return [
      `${minutes} minutes`,
      `${figure(hostMiB)} MiB`,
      `${figure(modelMiB)} MiB`,
      errorsOf([recording], results).percent,
    ];
  });
  printTable([MODEL, "The host's peak", "The model's peak", "Wrong"], rows);
}

export function speech([name, ...args]) {
  const command = new Map(Object.entries({ errors, speed, memory })).get(name);
  if (!command || args.length === 0) throw new Error("Usage: npm run bench -- speech errors|speed|memory FOLDER...");
  command(args);
}
