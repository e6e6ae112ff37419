import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createClient } from "@fredica/http/client";
import { onTestFailed } from "vitest";

const command = fileURLToPath(new URL("../../../packages/cli/bin/fredica.js", import.meta.url));

const LONGEST_LOG = 8000;

/** Runs the built `fredica serve` in a folder of its own. Open `link` first, as it signs the browser in. */
export async function serveStudio({ config = undefined, env = {}, args = [] } = {}) {
  const folder = await mkdtemp(join(tmpdir(), "fredica-studio-"));
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("FREDICA_"));
  const configArgs = config ? ["--config", config] : [];
  const place = {
    cwd: folder,
    env: { ...Object.fromEntries(inherited), ...env, FREDICA_DATA_DIR: join(folder, "data") },
  };
  const server = spawn(process.execPath, [command, "serve", "--port", "0", "--json", ...configArgs, ...args], {
    ...place,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(server, "close");
  let log = "";
  for (const output of [server.stdout, server.stderr]) output.setEncoding("utf8").on("data", (text) => (log += text));
  const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  // A failure is JSON too, but over several lines.
  if (!line?.endsWith("}")) {
    await exited;
    await rm(folder, { recursive: true });
    throw new Error(`fredica serve ended before it listened:\n${log}`);
  }
  const { url, link, token } = JSON.parse(line);
  return {
    url,
    link,
    folder,
    client: createClient({ baseUrl: new URL("/api", url).href, headers: { authorization: `Bearer ${token}` } }),
    /** Adds a `fredica worker` with the same settings. Gives a function that stops it. */
    addWorker() {
      const worker = spawn(process.execPath, [command, "worker", ...configArgs], { ...place, stdio: "ignore" });
      const ended = once(worker, "close");
      return () => worker.kill() && ended;
    },
    /** Call it at the start of a test. If that fails, what the server logged during it is printed. */
    showLogOnFailure() {
      const start = log.length;
      onTestFailed(() => console.error(`The log of fredica serve:\n${log.slice(start).slice(-LONGEST_LOG)}`));
    },
    async stop() {
      server.kill();
      await exited;
      await rm(folder, { recursive: true });
    },
  };
}
