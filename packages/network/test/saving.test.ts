import { WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { describe, expect, test } from "vitest";
import { Networks } from "../src";
import { boot, calling, deferred, drawn, hanging, refused } from "./harness";

const SIMPLE = drawn("a", "out: a > in");

describe("saving", () => {
  test("counts versions, refuses a stale one, and takes back what it gave", async () => {
    const { networks } = await boot();
    const first = await networks.save({ name: "Mine", expected_version: 0, points: [{ id: "a", label: null }] });
    expect(first).toMatchObject({ version: 1, entries: [], points: [{ id: "a" }], links: [] });
    expect(first.points[0]).not.toHaveProperty("label");
    const second = await networks.save({ ...first, name: "Renamed", expected_version: 1 });
    expect(second).toMatchObject({ id: first.id, version: 2, created_at: first.created_at });
    await refused(networks.save({ ...first, expected_version: 1 }), "version_conflict", "version 2");
    await refused(networks.save({ ...first, expected_version: 0 }), "version_conflict", "already");
    await refused(networks.save({ id: "other", name: "x", expected_version: 1 }), "network_not_found");
    expect(await networks.get(first.id)).toEqual(second);
  });

  test("of two at once from different processes, one wins", async () => {
    const one = await boot();
    const two = await boot({}, { store: one.store });
    const saved = await one.networks.save(SIMPLE);
    const results = await Promise.allSettled(
      [one, two].map((it) => it.networks.save({ ...saved, expected_version: 1 })),
    );
    expect(results.map((it) => it.reason?.code).sort()).toEqual(["version_conflict", undefined]);
  });

  test("a request_id gives the first answer, even after a deletion", async () => {
    const { networks } = await boot();
    const request = { name: "Once", expected_version: 0, request_id: "r" };
    const [first, copy] = await Promise.all([networks.save(request), networks.save(request)]);
    expect(copy).toEqual(first);
    await refused(networks.save({ ...request, name: "Other" }), "idempotency_conflict");
    await networks.delete(first.id, { request_id: "d" });
    await networks.delete(first.id, { request_id: "d" });
    expect(await networks.save(request)).toEqual(first);
    expect((await networks.list()).items).toEqual([]);
    await networks.runs.prune({ older_than_ms: 0, forget_requests_after_ms: 0 });
    expect((await networks.save(request)).id).not.toBe(first.id);
  });

  test("an id that was deleted goes on from its last version", async () => {
    const { networks } = await boot();
    await networks.save(SIMPLE);
    await refused(networks.delete("net", { expected_version: 2 }), "version_conflict");
    await networks.delete("net");
    await refused(networks.get("net"), "network_not_found");
    expect((await networks.save(SIMPLE)).version).toBe(2);
  });

  test("names what is wrong with a request", async () => {
    const { networks } = await boot({}, { limits: { elements: 2 } });
    await refused(networks.save({ ...SIMPLE, link: [] }), "invalid_request", 'Did you mean "links"');
    await refused(
      networks.save({ ...SIMPLE, points: [{ id: "a", workflow: "a" }] }),
      "invalid_request",
      "workflow_def_id",
    );
    await refused(networks.save({ name: "x" }), "invalid_request", "expected_version is required");
    await refused(networks.save(SIMPLE), "limit_exceeded", "limits.elements");
    await refused(networks.runs.start({ network_id: "net", inputs: { n: Number.NaN } }), "invalid_request", "NaN");
  });

  test("lists by pages", async () => {
    const { networks } = await boot();
    for (const id of ["c", "a", "b"]) await networks.save({ id, name: id, expected_version: 0 });
    const page = await networks.list({ limit: 2 });
    const rest = await networks.list({ cursor: page.next_cursor });
    expect([...page.items, ...rest.items].map(({ id }) => id)).toEqual(["a", "b", "c"]);
    expect(rest.next_cursor).toBeNull();
  });
});

describe("starting", () => {
  test("one run at a time, across processes, which also blocks deletion", async () => {
    const one = await boot({ a: hanging() });
    const two = await boot({ a: hanging() }, { store: one.store });
    await one.save(SIMPLE);
    const results = await Promise.allSettled([one.start(), two.start(), one.start()]);
    const [{ value: run }, ...more] = results.filter(({ status }) => status === "fulfilled");
    expect(more).toEqual([]);
    expect(results.find(({ reason }) => reason).reason).toMatchObject({
      code: "network_run_in_progress",
      details: { run_ids: [run.id] },
    });
    await refused(two.networks.delete("net"), "network_run_in_progress");
    await refused(two.networks.runs.delete(run.id), "run_not_ended");
    await two.networks.runs.stop(run.id);
    await two.networks.delete("net");
    expect((await one.networks.runs.get(run.id)).network.name).toBe("Net");
  });

  test("max_concurrent_runs allows more, each with its own messages", async () => {
    const gate = deferred();
    const { save, start, wait } = await boot({ a: (inputs) => gate.promise.then(() => inputs) });
    await save({ ...SIMPLE, max_concurrent_runs: 30 });
    const runs = await Promise.all(Array.from({ length: 30 }, (_, n) => start({ inputs: { n } })));
    await refused(start(), "network_run_in_progress", "30 runs");
    gate.resolve();
    const ended = await Promise.all(runs.map((run) => wait(run)));
    expect(ended.map(({ outputs }) => outputs)).toEqual(runs.map((_, n) => [{ n }]));
  });

  test("a request_id starts one run", async () => {
    const { save, start, wait, calls } = await boot();
    await save(SIMPLE);
    const [first, copy] = await Promise.all([start({ request_id: "r" }), start({ request_id: "r" })]);
    await wait(first);
    expect([copy.id, (await start({ request_id: "r" })).id]).toEqual([first.id, first.id]);
    await refused(start({ request_id: "r", inputs: { n: 1 } }), "idempotency_conflict");
    expect(calls).toEqual(["in", "a", "out"]);
  });

  test("refuses a wrong entry, version or input before anything is stored", async () => {
    const { save, start, networks } = await boot();
    const entry = (id, enabled) => ({ ...SIMPLE.entries[0], id, enabled });
    await save({ ...SIMPLE, entries: [entry("in"), entry("second"), entry("off", false)] }, [
      calling("in", { n: { type: "number" } }),
    ]);
    await refused(start(), "network_run_entry_invalid", "needs an entry_id", '"in", "second"');
    await refused(start({ entry_id: "off" }), "network_run_entry_invalid", "disabled");
    await refused(start({ entry_id: "secnod" }), "network_run_entry_invalid", 'Did you mean "second"');
    await refused(start({ entry_id: "in", expected_version: 2 }), "version_conflict");
    await refused(start({ entry_id: "in", inputs: { n: "x" } }), "invalid_inputs", /\bn\b/);
    await refused(start({ network_id: "nope" }), "network_not_found");
    expect((await networks.runs.list()).items).toEqual([]);
  });

  test("a broken part blocks only the entries that reach it", async () => {
    const { save, start, run, networks } = await boot();
    const saved = await save(SIMPLE);
    saved.entries.push({ id: "bad", workflow_def_id: "in", target_id: "lost" });
    saved.points.push({ id: "lost", workflow_def_id: "gone" });
    await networks.save({ ...saved, expected_version: 1 });
    expect((await networks.validate(saved)).entries).toEqual([
      { id: "in", can_start: true },
      { id: "bad", can_start: false },
    ]);
    const { details } = await refused(start({ entry_id: "bad" }), "invalid_network", 'point "lost"', '"gone"');
    expect(details.errors).toMatchObject([{ code: "unknown_workflow", element_id: "lost", entry_ids: ["bad"] }]);
    expect((await run({ entry_id: "in" })).status).toBe("completed");
  });

  test("a workflow that has only drafts cannot be reached", async () => {
    const { save, start } = await boot();
    await save(SIMPLE, [{ ...calling("a"), draft: true }]);
    await refused(start(), "invalid_network", "draft");
  });

  test("pins the network, its workflows and their sub-workflows", async () => {
    const gate = deferred();
    const { save, start, wait, engine, networks } = await boot({ in: () => gate.promise });
    const constant = (id, text) => ({ id, name: id, nodes: [{ id: "m", type: "MERGE" }], output: { text } });
    const slot = { id: "s", type: "SUB_WORKFLOW", sub_def_id: "child" };
    const parent = { id: "out", name: "out", nodes: [slot], output: { text: "%context.s.text%" } };
    await save(SIMPLE, [constant("child", "old"), parent]);
    const run = await start();
    await engine.definitions.update({ ...constant("child", "new"), expected_version: 1 });
    for (const id of ["a", "out"]) await engine.definitions.delete(id);
    await networks.save({ ...SIMPLE, links: [], expected_version: 1 });
    gate.resolve({ n: 1 });
    expect(await wait(run)).toMatchObject({ status: "completed", network_version: 1, outputs: [{ text: "old" }] });
  });

  test("a guarded workflow needs execute, or a dry run, which may have mocks", async () => {
    const { save, start, run, calls } = await boot();
    await save(SIMPLE, [calling("out", undefined, { guarded: true })]);
    await refused(start(), "execute_required", '"out"');
    await refused(start({ dry_run: true, mocks: { ot: {} } }), "invalid_request", 'Did you mean "out"');
    await refused(start({ execute: true, mocks: {} }), "invalid_request", "only with dry_run");
    const mocks = { in: { call: { n: 1 } }, a: { call: { n: 2 } }, out: { call: { n: 3 } } };
    expect(await run({ dry_run: true, mocks })).toMatchObject({ dry_run: true, outputs: [{ n: 3 }] });
    expect(calls).toEqual([]);
    expect((await run({ execute: true })).outputs).toEqual([{ n: 0 }]);
  });
});

test("runs are listed newest first, and deleting them leaves nothing of theirs", async () => {
  const { save, run, networks, engine } = await boot();
  await save(SIMPLE);
  await networks.save({ ...SIMPLE, id: "other" });
  const ids = [(await run()).id, (await run({ network_id: "other" })).id, (await run()).id];
  const listed = async (query?) => (await networks.runs.list(query)).items.map(({ id }) => id);
  expect(await listed()).toEqual(ids.toReversed());
  expect(await listed({ network_id: "net", cursor: (await networks.runs.list({ limit: 1 })).next_cursor })).toEqual([
    ids[0],
  ]);

  const left = async (shelf) => (await engine.documents.list(`network/${shelf}`)).items.length;
  expect(await left(`messages/${ids[0]}`)).toBe(3);
  await networks.runs.delete(ids[0]);
  await refused(networks.runs.get(ids[0]), "network_run_not_found");
  for (const shelf of ["plan", "graph", "steps", "messages", "replies"])
    expect(await left(`${shelf}/${ids[0]}`)).toBe(0);
  expect(await networks.runs.prune({ older_than_ms: 3_600_000 })).toEqual({ deleted: 0 });
  expect(await networks.runs.prune({ older_than_ms: 0 })).toEqual({ deleted: 2 });
  expect([await listed(), await left("heads"), await left("unfinished")]).toEqual([[], 0, 0]);
});

test("a tenant has its own networks, workflows, runs and request ids", async () => {
  const { save, networks, engine } = await boot();
  const [acme, rival] = [networks.forTenant("acme"), networks.forTenant("rival")];
  await save({ ...SIMPLE, request_id: "r" }, [], "acme");
  await refused(rival.get("net"), "network_not_found");
  await rival.save({ ...SIMPLE, name: "Theirs", request_id: "r" });
  await refused(rival.runs.start({ network_id: "net" }), "invalid_network", "does not exist");

  const { id, steps } = await acme.runs.wait((await acme.runs.start({ network_id: "net", inputs: { n: 1 } })).id);
  expect((await engine.runs.get(steps[2].run_id)).tenant_id).toBe("acme");
  for (const call of ["get", "wait", "stop", "delete"]) await refused(rival.runs[call](id), "network_run_not_found");
  await refused(rival.runs.updates(id).next(), "network_run_not_found");
  expect(await rival.runs.prune({ older_than_ms: 0 })).toEqual({ deleted: 0 });
  expect([(await rival.runs.list()).items, (await networks.list()).items]).toEqual([[], []]);
});

test("says so when it is not started, wrongly set up, or stopped", async () => {
  const engine = new WorkflowEngine({ store: new MemoryStore() });
  expect(() => new Networks({ engine, limits: { step: 1 } })).toThrow('Did you mean "steps"');
  expect(() => new Networks({})).toThrow("engine");
  const networks = new Networks({ engine });
  await refused(networks.list(), "networks_not_started");
  await refused(networks.start(), "engine_not_started");
  await engine.start();
  await networks.start();
  await networks.stop();
  await refused(networks.list(), "networks_stopped");
  await engine.stop();
});
