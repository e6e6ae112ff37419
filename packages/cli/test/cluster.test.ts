import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { postgresForTests, redisForTests } from "../../../tests/cluster/support/for-tests";
import { chain, task, user, withApproval } from "./command";

const postgres = postgresForTests();
const redis = redisForTests();

it("runs on PostgreSQL, by itself or through a queue and a worker", async () => {
  const [me, server] = [user(), user()];
  for (const each of [me, server]) each.configure();
  const urls = ["--database", postgres.url, "--queue", redis.url];
  const worker = server.start(["worker", ...urls]);
  await worker.printed(/Working on postgres/, "stderr");
  const file = me.write(
    "a.json",
    chain([task("before", "WHERE", {}), withApproval.nodes[1], task("after", "WHERE", {})]),
  );

  const env = { FREDICA_DATABASE_URL: postgres.url };
  await me.run([file], { env });
  const here = await me.json(["runs", "approve", "last"], { env });
  expect(here.context).toMatchObject({ before: { cwd: me.cwd }, after: { cwd: me.cwd } });

  const left = await me.run([file, ...urls]);
  expect(left.stderr).toMatch(/To approve: .* --database 'postgres:\S+:\*\*\*@/);
  const there = await me.json(["runs", "approve", "last", "--wait", ...urls]);
  expect(there.context).toMatchObject({ before: { pid: worker.child.pid }, after: { pid: worker.child.pid } });

  expect((await me.fredica(["secrets", "set", "a"], { env, stdin: "open-sesame" })).stderr).toContain(
    "FREDICA_ENCRYPTION_KEY",
  );
  expect(existsSync(join(me.data, "fredica.db"))).toBe(false);
  worker.child.kill("SIGTERM");
  expect((await worker.ended).code).toBe(0);
});

it("keeps passwords out of its messages", async () => {
  const { fredica } = user();
  const stranger = Object.assign(new URL(postgres.url), { username: "nobody", password: "hunter2" }).href;
  const [refused, doctor, misspelt] = await Promise.all([
    fredica(["runs", "list", "--json", "--database", stranger]),
    fredica(["doctor"], { env: { FREDICA_DATABASE_URL: postgres.url, PATH: "" } }),
    fredica(["runs", "list", `--databse=${stranger}`, "--json"]),
  ]);
  expect([refused.code, misspelt.code]).toEqual([3, 2]);
  expect(doctor.stdout).toMatch(/database +ok +postgres:\S+:\*\*\*@/);
  expect(JSON.stringify([refused, doctor, misspelt])).not.toContain("hunter2");
});
