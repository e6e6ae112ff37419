import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";

const example = (file) => fileURLToPath(new URL(`../../../examples/express-app/${file}`, import.meta.url));

test("the Express example does what its README says, on the built packages", async () => {
  const cwd = await mkdtemp(join(tmpdir(), "fredica-express-"));
  const env = { ...process.env, PORT: "0" };
  const server = spawn(process.execPath, [example("server.mjs")], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  onTestFinished(async () => {
    server.kill("SIGKILL");
    await exited;
    await rm(cwd, { recursive: true });
  });
  const users = [];
  for await (const line of createInterface(server.stdout)) if (users.push(line.split(" ").slice(-2)) === 3) break;
  const [ada, bob, cy] = users;
  const run = (args) =>
    promisify(execFile)(process.execPath, [example("client.mjs"), ...args]).catch((failed) => failed);

  expect((await run(ada)).stdout).toMatch(/Refund 40 for order A-17\? Yes\.[\s\S]*Refunded 40 for order A-17\n$/);
  expect(await run(bob)).toMatchObject({ stdout: "Earlier runs: 1\n", stderr: expect.stringMatching(/^forbidden/) });
  expect((await run(cy)).stdout).toMatch(/^Earlier runs: 0\n[\s\S]*Refunded/);
  expect((await run([ada[0], "wrong"])).stderr).toMatch(/^unauthenticated/);

  server.kill("SIGTERM");
  expect(await exited).toEqual([0, null]);
});
