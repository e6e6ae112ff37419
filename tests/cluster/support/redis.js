import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findRedis } from "../../../scripts/setup/find-programs.mjs";
import { freePort, startServer } from "./server-process.js";

/** A new Redis on a free loopback port, with a password of its own. It keeps nothing on disk. Call `stop`. */
export async function startRedis() {
  const program = findRedis();
  if (!program) throw new Error("Redis is not installed. `npm test` installs it.");
  const port = String(await freePort());
  const password = randomBytes(12).toString("hex");
  const folder = mkdtempSync(join(tmpdir(), "fredica-redis-"));
  const launch = () =>
    startServer(program, ["--port", port, "--bind", "127.0.0.1", "--requirepass", password, "--save", ""], {
      argv0: "redis-server",
      cwd: folder,
      ready: /Ready to accept connections/,
      lastSignal: "SIGKILL",
    });
  let server = await launch();

  return {
    url: `redis://:${password}@127.0.0.1:${port}`,
    /** Runs a command, such as FLUSHALL, and gives its answer as text. */
    async command(...words) {
      const env = { PATH: process.env.PATH, REDISCLI_AUTH: password };
      return (await promisify(execFile)("redis-cli", ["-h", "127.0.0.1", "-p", port, ...words], { env })).stdout.trim();
    },
    /** Kills it, and starts it again, empty, after `whileDown`. */
    async restart(whileDown) {
      await server.stop();
      await whileDown?.();
      server = await launch();
    },
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
