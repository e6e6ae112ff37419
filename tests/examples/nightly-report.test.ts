import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../engine/support/harness";

const main = fileURLToPath(new URL("../../examples/nightly-report/main.mjs", import.meta.url));

test("the nightly report is rehearsed, scheduled, approved while its server is dead, and sent once", async () => {
  const options = { cwd: scratchFolder(), env: { ...process.env, REPORT_CRON: "* * * * * *" } };
  const outbox = join(options.cwd, "outbox.txt");
  const say = async (command) => (await promisify(execFile)(process.execPath, [main, command], options)).stdout;
  async function serveUntil(type, signal) {
    const server = spawn(process.execPath, [main, "serve"], { ...options, stdio: ["ignore", "pipe", "inherit"] });
    onTestFinished(() => server.kill("SIGKILL"));
    for await (const line of createInterface(server.stdout)) {
      if (!line.startsWith(type)) continue;
      server.kill(signal);
      await once(server, "exit");
      return line.split(" ")[1];
    }
    throw new Error(`The server ended before ${type}.`);
  }

  expect(await say("dry-run")).toMatch(/^send \(sample\) \{"text":"Report for \d{4}-\d\d-\d\d: \d+ GB free."\}$/m);
  const yesterdayInShanghai = () => new Date(Date.now() + (8 - 24) * 3_600_000).toISOString().slice(0, 10);
  const dates = [yesterdayInShanghai()];
  const runId = await serveUntil("run.waiting", "SIGKILL");
  const [, text, date] = /^Approved: (Report for (\S+): .*)\n$/.exec(await say("approve"));
  expect([...dates, yesterdayInShanghai()]).toContain(date);
  expect(existsSync(outbox)).toBe(false);

  expect(await serveUntil("run.completed", "SIGTERM")).toBe(runId);
  expect(readFileSync(outbox, "utf8")).toBe(`${text}\n`);
});
