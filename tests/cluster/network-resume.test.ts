import { randomUUID } from "node:crypto";
import { PostgresStore } from "@fredica/store-postgres";
import { expect, test } from "vitest";
import { boot, calling, deferred, drawn } from "../../packages/network/test/harness";
import { postgresForTests } from "./support/for-tests";

const postgres = postgresForTests();

test("of resumes from two processes at once, one is stored, and a tenant's guarded step is done once", async () => {
  const place = { url: postgres.url, schema: randomUUID() };
  const gate = deferred();
  let tries = 0;
  const a = () => (++tries === 1 ? Promise.reject(new Error("The service is down.")) : gate.promise);
  const join = () => boot({ a }, { store: new PostgresStore(place) });
  const hosts = [await join(), await join()];
  await hosts[0].save(drawn("a", "out: a > in"), [calling("out", undefined, { guarded: true })], "acme");
  const [one, other] = hosts.map(({ networks }) => networks.forTenant("acme").runs);
  const { id } = await one.start({ network_id: "net", inputs: { n: 0 }, execute: true });
  expect((await other.wait(id)).status).toBe("failed");

  const answers = await Promise.allSettled([one, other, one, other].map((runs) => runs.resume(id)));
  const outcomes = answers.map(({ value, reason }) => value?.status ?? reason.code).sort();
  expect(outcomes).toEqual(["run_not_ended", "run_not_ended", "run_not_ended", "running"]);
  gate.resolve({ n: 1 });
  expect(await one.wait(id)).toMatchObject({ status: "completed", outputs: [{ n: 1 }], step_count: 4 });
  expect(hosts.flatMap(({ calls }) => calls).sort()).toEqual(["a", "a", "in", "out"]);
});
