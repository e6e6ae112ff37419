import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mediaExecutors } from "@fredica/executors-media";
import { SqliteStore } from "@fredica/store-sqlite";
import { startChainEngine } from "../test/chain-engine.mjs";

export const root = mkdtempSync(join(tmpdir(), "fredica-bench-"));
process.on("exit", () => rmSync(root, { recursive: true }));

/** `args` is split at spaces. */
export function ffmpeg(args) {
  execFileSync("ffmpeg", ["-v", "error", "-y", ...args.split(" ")], { cwd: root });
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function startEngine(options = {}) {
  const store = new SqliteStore({ path: join(mkdtempSync(join(root, "store-")), "fredica.db") });
  const executors = mediaExecutors({ roots: [root], ...options });
  const { engine, runChain } = await startChainEngine({ store, executors });
  return {
    stop: () => engine.stop(),
    /** Gives the run's context, or throws its error. */
    async run(...tasks) {
      const run = await runChain(tasks);
      if (run.error) throw new Error(run.error.message);
      return run.context;
    },
  };
}
