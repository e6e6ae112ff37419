import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createClient } from "@fredica/http/client";

const command = fileURLToPath(new URL("../../../packages/cli/bin/fredica.js", import.meta.url));

/** Runs the built `fredica serve` in a folder of its own. Open `link` first, as it signs the browser in. */
export async function serveStudio({ config = undefined, env = {} } = {}) {
  const folder = await mkdtemp(join(tmpdir(), "fredica-studio-"));
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("FREDICA_"));
  const args = [command, "serve", "--port", "0", "--json", ...(config ? ["--config", config] : [])];
  const server = spawn(process.execPath, args, {
    cwd: folder,
    env: { ...Object.fromEntries(inherited), ...env, FREDICA_DATA_DIR: join(folder, "data") },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  if (!line) throw new Error("fredica serve ended before it listened. The cause is above.");
  const { url, link, token } = JSON.parse(line);
  return {
    url,
    link,
    folder,
    client: createClient({ baseUrl: new URL("/api", url).href, headers: { authorization: `Bearer ${token}` } }),
    async stop() {
      server.kill();
      await exited;
      await rm(folder, { recursive: true });
    },
  };
}
