import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { postgresForTests } from "./support/for-tests";

const inExample = (file) => fileURLToPath(new URL(`../../examples/cluster/${file}`, import.meta.url));
const postgres = postgresForTests();

test("the cluster example does as its README says", async () => {
  const env = { PATH: process.env.PATH, DATABASE_URL: postgres.url };
  async function startWorker(type) {
    const child = spawn(process.execPath, [inExample("worker.mjs"), type], {
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const [name] = String(await once(child.stdout, "data")).split(" ");
    return { name, stop: () => child.kill("SIGTERM") && once(child, "exit") };
  }
  async function start() {
    const { stdout, stderr } = await promisify(execFile)(process.execPath, [inExample("start.mjs")], { env });
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  }

  const [packer, reporter] = await Promise.all(["PACK", "REPORT"].map(startWorker));
  const first = await start();
  expect(first).toMatchObject({ packed_by: [packer.name], reported_by: reporter.name });
  expect(first.total_bytes).toBeGreaterThan(500 * 20);

  expect(await reporter.stop()).toEqual([0, null]);
  const second = start();
  const waiting = "select count(*) from fredica_agenda where topic = 'task:REPORT'";
  await expect.poll(() => postgres.psql(waiting), { timeout: 50_000 }).toBe("1");
  const { name } = await startWorker("REPORT");
  expect(await second).toEqual({ ...first, reported_by: name });
});
