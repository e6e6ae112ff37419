import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";
import { mediaExecutors } from "../src/index";

export const exec = promisify(execFile);

export const SRT = "1\n00:00:00,200 --> 00:00:00,900\nHello there\n\n2\n00:00:01,000 --> 00:00:01,800\n你好，世界\n\n";
export const SEGMENTS = [
  { start: 0.2, end: 0.9, text: "Hello there" },
  { start: 1, end: 1.8, text: "你好，世界" },
];
export const PICTURE = "-f lavfi -i testsrc2=size=160x120:rate=10:duration=2";
export const SOUND = "-f lavfi -i sine=duration=2";

/** A root for one test file, inside a folder that is not allowed, and ways to fill it and run tasks on it. */
export function workspace(defaults = {}) {
  const outside = realpathSync(mkdtempSync(join(tmpdir(), "fredica-media-")));
  const root = join(outside, "root");
  mkdirSync(root);
  afterAll(() => rm(outside, { recursive: true }));
  const shared = mediaExecutors({ roots: [root], ...defaults });
  const path = (name) => join(root, name);

  return {
    outside,
    root,
    path,
    write: (name, content, options = {}) => writeFile(path(name), content, options),
    /** `args` is split at spaces. */
    ffmpeg: (args) => exec("ffmpeg", ["-v", "error", "-y", ...args.split(" ")], { cwd: root, encoding: "buffer" }),
    async ffprobe(file) {
      const args = ["-v", "error", "-of", "json", "-show_streams", "-show_format", `file:${file}`];
      return JSON.parse((await exec("ffprobe", args, { cwd: root })).stdout);
    },
    async partialFiles() {
      return (await readdir(root, { recursive: true })).filter((name) => name.includes(".fredica-partial-"));
    },
    /** Runs one executor as the engine would. `options` makes a pack of its own, or `pack` is one; the rest overrides the context. */
    async run(type, payload, { options, pack: given = shared, ...context } = {}) {
      const pack = options ? mediaExecutors({ roots: [root], ...defaults, ...options }) : given;
      const executor = pack.find((candidate) => candidate.type === type);
      const task = {
        idempotencyKey: "key",
        signal: new AbortController().signal,
        progress() {},
        log() {},
        mask: (value) => value,
        recordUsage() {},
        ...context,
      };
      return executor.output.parse(await executor.run(executor.input.parse(payload), task));
    },
  };
}
