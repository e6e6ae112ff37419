import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FredicaError, WorkflowEngine } from "@fredica/core";
import { BullMqQueue } from "@fredica/queue-bullmq";
import { MemoryStore } from "@fredica/store-memory";
import { PostgresStore } from "@fredica/store-postgres";
import { SqliteStore } from "@fredica/store-sqlite";
import { describe, expect, onTestFinished } from "vitest";
import { postgresForTests } from "../../cluster/support/for-tests";
import { testTasks } from "./tasks";

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "fredica-engine-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const scratchFile = () => join(scratchFolder(), "fredica.db");
export const sqliteAt = (path) => new SqliteStore({ path, synchronous: "normal" });

/** A started engine with the test tasks, which is stopped when the test ends. The store is in memory by default. */
export async function boot({ store = new MemoryStore(), effects, executors = [], only, ...options } = {}) {
  const tasks = testTasks(effects);
  const chosen = tasks.executors.filter(({ type }) => only?.includes(type) ?? true);
  const engine = new WorkflowEngine({ store, executors: [...chosen, ...executors], ...options });
  const events = [];
  engine.on("event", (event) => events.push(event));
  onTestFinished(() => engine.stop({ graceMs: 0 }));
  await engine.start();

  const { definitions, runs } = engine;
  const wait = ({ id }) => runs.wait(id, { signal: AbortSignal.timeout(30_000) });
  const start = async (definition, request = {}) =>
    runs.start({ workflow_def_id: (await definitions.create(definition)).id, ...request });
  const run = async (definition, request) => {
    const ended = await wait(await start(definition, request));
    if (ended.status === "completed") expect(ended.done_nodes).toBe(ended.total_nodes);
    return ended;
  };
  return {
    ...tasks,
    engine,
    store,
    definitions,
    runs,
    events,
    start,
    wait,
    run,
    resume: async ({ id }, request) => wait(await runs.resume(id, request)),
    /** Starts another run of the same workflow, which takes its results from this one. */
    rerun: async ({ id, workflow_def_id }, request) =>
      wait(await runs.start({ workflow_def_id, from_run_id: id, ...request })),
    /** The first event of this engine with that type and node, be it past or still to come. */
    heard(type, node_id?) {
      const matches = (event) => event.type === type && (node_id === undefined || event.node_id === node_id);
      return events.find(matches) ?? new Promise((resolve) => engine.on("event", (e) => matches(e) && resolve(e)));
    },
  };
}

/** Declares the tests once for each store. `body` gets a `boot` that opens a new store of that kind, and its maker. */
export function onEachStore(body) {
  const declare = (newStore, more = () => ({})) =>
    body((options = {}) => boot({ ...more(), ...options, store: options.store ?? newStore() }), newStore);
  describe("on memory", () => declare(() => new MemoryStore()));
  describe("on sqlite", () => declare(() => sqliteAt(scratchFile())));
  describe("on postgres, with a queue", { tags: "slow" }, () => {
    const server = postgresForTests();
    // With no poll to make up for it, a job that should have been posted shows as a test that hangs.
    const withQueue = () => ({ queue: new BullMqQueue({ url: server.url, pollMs: Infinity }) });
    declare(() => new PostgresStore({ url: server.url, schema: randomUUID() }), withQueue);
  });
}

export const record = (run, path) => run.nodes.find((node) => node.node_def_id === path);

/** The paths of a run's records by status, in the definition's order: `{ completed: "a b", skipped: "c" }`. */
export function statuses(run) {
  const paths = {};
  for (const { status, node_def_id } of run.nodes) {
    paths[status] = paths[status] ? `${paths[status]} ${node_def_id}` : node_def_id;
  }
  return paths;
}

/** Expects a call to fail with this code and a message that holds each of the words, and gives the error. */
export async function refused(call, code, ...words) {
  const error = await (async () => (typeof call === "function" ? call() : call))().then(
    () => expect.unreachable(`It succeeded, but ${code} was expected.`),
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(FredicaError);
  expect(error.code, error.message).toBe(code);
  for (const word of words) expect(error.message).toMatch(word);
  return error;
}

/** Expects a node to have failed with this code and a message that holds each of the words. */
export function expectFailure(run, path, code, ...words) {
  expect(record(run, path)).toMatchObject({ status: "failed", error: { code } });
  for (const word of words) expect(record(run, path).error.message).toMatch(word);
}

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}
