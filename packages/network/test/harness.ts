import { defineExecutor, FredicaError, WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { expect, onTestFinished } from "vitest";
import { Networks } from "../src";

export function deferred() {
  const result = {};
  result.promise = new Promise((resolve) => {
    result.resolve = resolve;
  });
  return result;
}

/** A workflow whose one task calls the test's function of that name with the inputs, and outputs what it returns. */
export function calling(id, inputs = undefined, more = {}) {
  return {
    id,
    name: id,
    ...(inputs && { input_schema: { type: "object", properties: inputs } }),
    nodes: [{ id: "call", type: "TASK", task_type: "CALL", payload_tpl: { name: id, inputs: "%inputs%" } }],
    output: "%context.call%",
    ...more,
  };
}

/** Links are written `"id: source > target"`. Each element's workflow has the element's own id. */
export function drawn(target, ...links) {
  const parsed = links.map((link) => link.match(/^(\S+): (\S+) > (\S+)$/).slice(1));
  const points = new Set([target, ...parsed.flatMap(([, ...ends]) => ends)]);
  points.delete("in");
  return {
    id: "net",
    name: "Net",
    expected_version: 0,
    entries: [{ id: "in", workflow_def_id: "in", target_id: target }],
    points: [...points].map((id) => ({ id, workflow_def_id: id })),
    links: parsed.map(([id, source_id, target_id]) => ({ id, source_id, target_id, workflow_def_id: id })),
  };
}

/** A started engine with networks. A function that `functions` lacks gives its inputs back. */
export async function boot(functions = {}, { store = new MemoryStore(), engine: engineOptions, ...options } = {}) {
  const calls = [];
  const call = defineExecutor({
    type: "CALL",
    run({ name, inputs }, task) {
      calls.push(name);
      return Object.hasOwn(functions, name) ? functions[name](inputs, task) : inputs;
    },
  });
  const engine = new WorkflowEngine({ store, executors: [call], ...engineOptions });
  const faults = [];
  const networks = new Networks({ engine, onError: (error) => faults.push(error), ...options });
  onTestFinished(async () => {
    await networks.stop();
    await engine.stop({ graceMs: 0 });
  });
  await engine.start();
  await networks.start();

  /** Saves the network, and a `calling` workflow for each of its elements that `workflows` has none for. */
  const save = async (network, workflows = [], tenant = undefined) => {
    const [{ definitions }, owner] = tenant
      ? [engine.forTenant(tenant), networks.forTenant(tenant)]
      : [engine, networks];
    const ids = new Set([...network.entries, ...network.points, ...network.links].map((it) => it.workflow_def_id));
    for (const workflow of workflows) ids.delete((await definitions.create(workflow)).id);
    for (const id of ids) await definitions.create(calling(id));
    return owner.save(network);
  };
  const start = (request = {}) => networks.runs.start({ network_id: "net", inputs: { n: 0 }, ...request });
  const wait = ({ id }, more = {}) => networks.runs.wait(id, { signal: AbortSignal.timeout(40_000), ...more });
  const run = async (request?) => wait(await start(request));
  /** The run as soon as `test` holds of it. */
  const until = async ({ id }, test) => {
    for await (const _update of networks.runs.updates(id)) {
      const now = await networks.runs.get(id);
      if (test(now)) return now;
    }
    return expect.unreachable("The run ended first.");
  };
  return { engine, networks, store, calls, faults, save, start, wait, run, until };
}

/** A function that does not return until it is aborted. `begun` and `aborted` tell when. */
export function hanging() {
  const [begun, aborted] = [deferred(), deferred()];
  const hang = (_inputs, { signal }) => {
    begun.resolve();
    signal.addEventListener("abort", aborted.resolve);
    return aborted.promise.then(() => null);
  };
  return Object.assign(hang, { begun: begun.promise, aborted: aborted.promise });
}

export const trail = ({ steps }) => steps.map(({ element_id }) => element_id).join(" ");

export async function refused(pending, code, ...words) {
  const error = await pending.then(
    () => expect.unreachable(`It succeeded, but ${code} was expected.`),
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(FredicaError);
  expect(error.code, error.message).toBe(code);
  for (const word of words) expect(error.message).toMatch(word);
  return error;
}

export const changesHead = (writes) =>
  writes.some(({ documents }) => documents?.some((it) => it.version > 1 && /heads/.test(it.collection)));

/**
 * One process's view of a store. To watch, delay or fail it, set `before(writes)`, `after(writes)`,
 * `onRead(collection, id)` or `afterRead(collection, document)`.
 */
export function tapped(inner) {
  const store = {
    async open(onChange) {
      const connection = await inner.open(onChange);
      const overrides = {
        async transact(known, decide) {
          let written = [];
          const accepted = await connection.transact(known, (news) => {
            written = decide(news);
            store.before?.(written);
            return written;
          });
          await store.after?.(written);
          return accepted;
        },
        async readDocument(collection, id) {
          await store.onRead?.(collection, id);
          const document = await connection.readDocument(collection, id);
          await store.afterRead?.(collection, document);
          return document;
        },
      };
      return new Proxy(connection, { get: (target, name) => overrides[name] ?? target[name]?.bind?.(target) });
    },
  };
  return store;
}
