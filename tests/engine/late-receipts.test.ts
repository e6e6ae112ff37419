import { expect, test } from "vitest";
import { flow, hold, task } from "./support/flows";
import { boot, collect, expectFailure, onEachStore, record, refused } from "./support/harness";
import { deferred } from "./support/tasks";

const confirmed = (receipt) => [{ key: "charge", status: "confirmed", receipt }];
const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });

/** An engine with a run that was cancelled while its charge was under way. Each of `charges` ends one. */
async function cancelledWhileCharging(boot) {
  const charges = [];
  const run = (_, { once, recordUsage }) =>
    once("charge", ({ didNotHappen }) => {
      const charge = { ...deferred(), didNotHappen };
      charges.push(charge);
      return charge.promise.finally(() => recordUsage({ cents: 5 }));
    });
  const booted = await boot({ executors: [{ type: "PAY", run }] });
  const errors = [];
  booted.engine.on("error", (error) => errors.push(error));
  const cancel = async ({ id }, count) => {
    await eventually(() => charges).toHaveLength(count);
    return booted.runs.cancel(id);
  };
  const cancelled = await cancel(await booted.start(flow([task("pay", "PAY")])), 1);
  const effectsOf = async ({ id }) => (await booted.runs.node(id, "pay")).effects;
  return { ...booted, charges, errors, cancel, cancelled, effectsOf };
}

onEachStore((boot) => {
  test("a receipt that comes after its run has ended is stored, and a resume goes on with it", async () => {
    const { runs, resume, events, charges, cancelled, effectsOf } = await cancelledWhileCharging(boot);
    const before = await collect(runs.events(cancelled.id));
    charges[0].resolve("ch_1");
    await eventually(() => effectsOf(cancelled)).toEqual(confirmed("ch_1"));
    const { status, completed_at } = cancelled;
    expect(await runs.get(cancelled.id)).toMatchObject({ status, completed_at, usage: { cents: 5 } });
    await eventually(() => events.at(-1)).toMatchObject({ type: "node.effect_settled", late: true });
    expect(await collect(runs.events(cancelled.id))).toEqual(before);
    expect(await collect(runs.events(cancelled.id, { after: before.length }))).toEqual([]);

    const settle = (happened) => ({ settle: [{ node_id: "pay", key: "charge", happened, receipt: "by hand" }] });
    await refused(runs.resume(cancelled.id, settle(false)), "invalid_request", "has a receipt by now");
    expect([(await resume(cancelled, settle(true))).context.pay, charges.length]).toEqual(["ch_1", 1]);
  });
});

test("one that comes after the run was resumed is found by the next resume", async () => {
  const { resume, charges, cancelled, effectsOf } = await cancelledWhileCharging(boot);
  const stuck = await resume(await resume(cancelled));
  expectFailure(stuck, "pay", "effect_uncertain");
  charges[0].resolve("ch_1");
  await eventually(() => effectsOf(cancelled)).toEqual(confirmed("ch_1"));
  expect([(await resume(stuck)).context.pay, charges.length]).toEqual(["ch_1", 1]);
});

test("late word of one charge says nothing of a second, which a person allowed", async () => {
  const { runs, resume, charges, cancel, cancelled, effectsOf } = await cancelledWhileCharging(boot);
  const settle = [{ node_id: "pay", key: "charge", happened: false }];
  const second = await cancel(await runs.resume(cancelled.id, { settle }), 2);
  charges[0].didNotHappen();
  charges[0].reject(new Error("declined"));
  await eventually(() => effectsOf(cancelled)).toEqual([]);
  expectFailure(await resume(second), "pay", "effect_uncertain");
  expect(charges).toHaveLength(2);
});

test("a stop waits for it", async () => {
  const { engine, store, charges, cancelled } = await cancelledWhileCharging(boot);
  setTimeout(() => charges[0].resolve("ch_1"), 1500);
  await engine.stop({ graceMs: 30_000 });
  const { runs } = await boot({ store });
  expect((await runs.node(cancelled.id, "pay")).effects).toEqual(confirmed("ch_1"));
});

test.each([
  ["engine_stopped", ({ engine }) => engine.stop({ graceMs: 0 })],
  ["run_not_found", ({ runs, cancelled }) => runs.delete(cancelled.id)],
])("one that can no longer be stored is reported: %s", async (code, end) => {
  const booted = await cancelledWhileCharging(boot);
  await end(booted);
  booted.charges[0].resolve("ch_1");
  const details = { run_id: booted.cancelled.id, node_id: "pay", key: "charge", receipt: "ch_1" };
  await eventually(() => booted.errors[0]).toMatchObject({ code, details, message: expect.stringContaining("ch_1") });
});

test.each([
  ["once", [{ key: "late result of attempt 1", status: "confirmed", receipt: { charge_id: "ch_1" } }]],
  ["repeatable", []],
])("what a %s task returns after its timeout is kept as %j", async (effects, expected) => {
  const { start, wait, held, runs, heard } = await boot({ effects });
  const { id } = await start(flow([hold("pay", { deaf: true }, { timeout_ms: 20 }), hold("other")]));
  await heard("node.failed", "pay");
  (await held("pay")).finish({ charge_id: "ch_1" });
  await new Promise(setImmediate);
  (await held("other")).finish();
  await wait({ id });
  expect(record(await runs.get(id), "pay")).toMatchObject({ status: "failed", result: null, effects: expected });
});
