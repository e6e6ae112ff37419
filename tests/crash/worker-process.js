import { fork } from "node:child_process";
import { on, once } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const PATIENCE_MS = 300_000;

const driverOf = (folder, name) => createRequire(new URL(`../../packages/${folder}/`, import.meta.url)).resolve(name);

export const SQLITE_DRIVER = driverOf("store-sqlite", "better-sqlite3");
const DRIVERS = {
  "better-sqlite3": SQLITE_DRIVER,
  pg: driverOf("store-postgres", "pg"),
  bullmq: driverOf("queue-bullmq", "bullmq"),
};

/** Each kill costs a start, and one file loads several times faster than the packages' many. */
export async function bundleWorker(folder) {
  await build({
    entryPoints: [fileURLToPath(new URL("worker.js", import.meta.url))],
    outfile: join(folder, "worker.mjs"),
    bundle: true,
    platform: "node",
    format: "esm",
    alias: DRIVERS,
    external: Object.values(DRIVERS),
  });
}

export class WorkerProcess {
  #child;
  #exit;

  constructor(folder, { place, startsRuns }) {
    this.#child = fork(join(folder, "worker.mjs"), [JSON.stringify({ folder, place, startsRuns })], { execArgv: [] });
    this.#exit = once(this.#child, "exit");
  }

  /** Resolves when it next calls an executor. */
  nextCall() {
    return this.#hear("called");
  }

  /** Resolves once it has copied the SQLite files, amid its work. */
  async copyFiles() {
    await this.nextCall();
    this.#child.send("copy");
    await this.#hear("copied");
  }

  async #hear(word) {
    const listen = async () => {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      for await (const [message] of on(this.#child, "message", { signal })) if (message === word) return;
    };
    const died = this.#exit.then(([code, signal]) =>
      Promise.reject(new Error(`A worker exited by itself, with ${code ?? signal}.`)),
    );
    await Promise.race([listen(), died]);
  }

  /** False if it had exited by itself. */
  async kill() {
    this.#child.kill("SIGKILL");
    const [, signal] = await this.#exit;
    return signal === "SIGKILL";
  }
}
