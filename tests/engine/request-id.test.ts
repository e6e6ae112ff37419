import { expect, test } from "vitest";
import { echo, fail, flow, hold } from "./support/flows";
import { boot, onEachStore, refused } from "./support/harness";

const systemDefinitions = ["one", "two"].map((id) => flow([], "", { id }));

// Each sets up two things to act on, and gives the write: `send(api, 0)` and `send(api, 1)` differ in their body.
const WRITES = {
  "definitions.create": async () => (api, n, request_id) =>
    api.definitions.create({ ...flow([]), name: `N${n}`, request_id }),
  "definitions.update": async ({ definitions }) => {
    const { id } = await definitions.create(flow([]));
    return (api, n, request_id) => api.definitions.update({ id, expected_version: 1, name: `N${n}`, request_id });
  },
  "definitions.fork": async () => (api, n, request_id) => api.definitions.fork(systemDefinitions[n].id, { request_id }),
  "definitions.delete": async ({ definitions }) => {
    const made = [await definitions.create(flow([])), await definitions.create(flow([]))];
    return (api, n, request_id) => api.definitions.delete(made[n].id, { request_id });
  },
  "runs.start": async ({ definitions }) => {
    const { id } = await definitions.create(flow([echo("a")]));
    return (api, n, request_id) => api.runs.start({ workflow_def_id: id, inputs: { n }, request_id });
  },
  "runs.resume": async ({ run }) => {
    const made = [await run(flow([fail("a")])), await run(flow([fail("a")]))];
    return (api, n, request_id) => api.runs.resume(made[n].id, { request_id });
  },
  "runs.cancel": async ({ start }) => {
    const made = [await start(flow([hold("a")])), await start(flow([hold("a")]))];
    return (api, n, request_id) => api.runs.cancel(made[n].id, { request_id });
  },
  "runs.delete": async ({ run }) => {
    const made = [await run(flow([])), await run(flow([]))];
    return (api, n, request_id) => api.runs.delete(made[n].id, { request_id });
  },
};

onEachStore((boot) => {
  test.each(Object.keys(WRITES))(
    "%s happens once: at the same moment, from another engine, and later",
    async (name) => {
      const first = await boot({ systemDefinitions });
      const second = await boot({ store: first.store });
      const send = await WRITES[name](first);
      const [answer, ...copies] = await Promise.all([first, first, second].map((api) => send(api, 0, "r1")));
      expect(copies).toEqual([answer, answer]);
      await first.engine.stop({ graceMs: 0 });
      expect(await send(second, 0, "r1")).toEqual(answer);
      await refused(send(second, 1, "r1"), "idempotency_conflict", "r1");
    },
  );
});

test("a start that is sent again runs nothing, though its workflow has gone", async () => {
  const { definitions, runs, wait, calls } = await boot();
  const { id } = await definitions.create(flow([echo("a")]));
  const started = await runs.start({ workflow_def_id: id, inputs: { a: 1, b: 2 }, request_id: "r" });
  await wait(started);
  await definitions.delete(id);
  expect(
    await runs.start({ request_id: "r", inputs: { b: 2, a: 1 }, workflow_def_id: id, priority: undefined }),
  ).toEqual(started);
  expect((await runs.list()).items).toHaveLength(1);
  expect(calls).toHaveLength(1);
});

test("a request that was refused does not use up its id", async () => {
  const { definitions } = await boot();
  await refused(definitions.create({ ...flow([echo("a")], "a>b"), request_id: "r" }), "invalid_definition");
  expect(await definitions.create({ ...flow([]), request_id: "r" })).not.toHaveProperty("request_id");
});

test("one id cannot serve two kinds of call, but each tenant has its own ids", async () => {
  const { engine, definitions } = await boot();
  const { id } = await definitions.create({ ...flow([]), request_id: "r" });
  await refused(definitions.delete(id, { request_id: "r" }), "idempotency_conflict");
  expect((await engine.forTenant("t").definitions.create({ ...flow([]), request_id: "r" })).id).not.toBe(id);
});

test("of two different requests with one id at the same moment, one wins", async () => {
  const { runs } = await boot({ systemDefinitions });
  const tries = await Promise.allSettled(
    ["one", "two"].map((id) => runs.start({ workflow_def_id: id, request_id: "r" })),
  );
  expect(tries.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["idempotency_conflict"]);
  expect((await runs.list()).items).toHaveLength(1);
});
