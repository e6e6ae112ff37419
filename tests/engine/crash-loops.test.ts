import { WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { expect, test } from "vitest";
import { flow, merge, sleep } from "./support/flows";
import { boot } from "./support/harness";

const never = new Promise(() => {});

/**
 * Starts processes one after another, until one outlives what it finds. Each dies, storing nothing more, at the store
 * call that `kills` picks. Gives how many died, and the survivor's errors.
 */
async function restart(store, kills, isDone) {
  for (let deaths = 0; ; deaths++) {
    let isDead = false;
    const dying = {
      async open(onChange) {
        const connection = await store.open(onChange);
        const { transact, readRun } = connection;
        connection.transact = (known, decide) =>
          isDead
            ? never
            : transact(known, (news) => {
                const writes = decide(news);
                isDead = writes.some(({ run }) => run?.events.some((event) => kills({ event })));
                return isDead ? [] : writes;
              }).then((accepted) => (isDead ? never : accepted));
        connection.readRun = (id, range) => {
          isDead ||= kills({ read: id });
          return isDead ? never : readRun(id, range);
        };
        return connection;
      },
    };
    const clock = {
      now: () => Date.now() + (deaths + 1) * 60_000,
      after(delayMs, callback) {
        const timer = setTimeout(() => isDead || callback(), delayMs).unref();
        return () => clearTimeout(timer);
      },
      soon: (callback) => setImmediate(() => isDead || callback()),
      random: Math.random,
    };
    const engine = new WorkflowEngine({ store: dying, environment: { clock } });
    const errors = [];
    engine.on("error", ({ message }) => errors.push(message));
    await engine.start();
    await expect.poll(async () => isDead || (await isDone(errors)), { interval: 5, timeout: 30_000 }).toBe(true);
    if (isDead) continue;
    await engine.stop();
    return { deaths, errors };
  }
}

async function dueRuns() {
  const store = new MemoryStore();
  const { start, runs } = await boot({ store, concurrency: 0 });
  const ids = [];
  for (const last of ["before", "poison", "after"])
    ids.push((await start(flow([sleep("nap", 1000), merge(last)], `nap>${last}`))).id);
  const statuses = async () => (await Promise.all(ids.map((id) => runs.summary(id)))).map(({ status }) => status);
  return { store, runs, poison: ids[1], statuses };
}

test("a run that kills each process within a transaction fails, and those beside it complete", async () => {
  const { store, runs, poison, statuses } = await dueRuns();
  const isDone = async () => !(await statuses()).includes("waiting");
  const { deaths } = await restart(store, ({ event }) => event?.node === "poison", isDone);
  expect([deaths, await statuses()]).toEqual([5, ["completed", "failed", "completed"]]);
  expect((await runs.get(poison)).error.code).toBe("run_interrupted");
});

test("a run that kills each process as it is read is set aside", async () => {
  const { store, poison, statuses } = await dueRuns();
  const isDone = async (errors) => errors.length > 0 && (await statuses())[2] === "completed";
  const { deaths, errors } = await restart(store, ({ read }) => read === poison, isDone);
  expect([deaths, await statuses()]).toEqual([7, ["completed", "waiting", "completed"]]);
  expect(errors).toEqual([expect.stringContaining("set aside")]);
});
