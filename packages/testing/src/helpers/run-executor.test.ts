import { once } from "node:events";
import { defineExecutor, TaskError } from "@fredica/core";
import { expect, test } from "vitest";
import { z } from "zod";
import { runExecutor } from "./run-executor";

const greet = defineExecutor({
  type: "GREET",
  input: z.object({ name: z.string() }),
  output: z.object({ text: z.string() }),
  run: ({ name }) => ({ text: `Hello, ${name}` }),
});

test("gives the result, and reads nothing in the payload as a template", async () => {
  expect(await runExecutor(greet, { name: "%inputs.x%" })).toMatchObject({
    status: "completed",
    result: { text: "Hello, %inputs.x%" },
    error: null,
    attempts: 1,
  });
});

test("applies the executor's schemas", async () => {
  expect((await runExecutor(greet, { name: 7 })).error.code).toBe("payload_invalid");
  expect((await runExecutor({ ...greet, run: () => ({}) }, { name: "Ada" })).error.code).toBe("result_invalid");
});

test("gathers all that the task reports", async () => {
  const run = (_payload, task) => {
    task.log("one");
    task.emit({ word: "a" });
    task.emit("b");
    task.progress(0.5, "half");
    task.recordUsage({ tokens: 3 });
    return task.tenantId;
  };
  expect(await runExecutor({ type: "TALK", run }, {}, { tenantId: "acme" })).toMatchObject({
    result: "acme",
    logs: ["one"],
    emitted: [{ word: "a" }, "b"],
    progress: [{ progress: 0.5, text: "half" }],
    usage: { tokens: 3 },
  });
});

test("retries only when asked, and with no delay", async () => {
  const busy = { type: "BUSY", run: () => Promise.reject(new TaskError("busy", "Try later.")) };
  expect(await runExecutor(busy)).toMatchObject({ status: "failed", error: { code: "busy" }, attempts: 1 });
  expect((await runExecutor(busy, {}, { max_retries: 20 })).attempts).toBe(21);
});

test("a timeout and a cancel abort the task, which has cleaned up by the time they return", async () => {
  const cleaned = [];
  const waiting = (onStart) => ({
    type: "WAITING",
    async run(_payload, { signal }) {
      onStart?.();
      await once(signal, "abort");
      cleaned.push(signal.reason.code);
    },
  });
  expect((await runExecutor(waiting(), {}, { timeout_ms: 5 })).error.code).toBe("task_timeout");
  const controller = new AbortController();
  const cancelling = waiting(() => controller.abort());
  expect((await runExecutor(cancelling, {}, { signal: controller.signal })).status).toBe("cancelled");
  expect(cleaned).toEqual(["task_timeout", "task_cancelled"]);
});

test("takes an instance of a class", async () => {
  class Counter {
    type = "COUNT";
    #count = 41;
    run() {
      return ++this.#count;
    }
  }
  expect((await runExecutor(new Counter())).result).toBe(42);
});

const mailer = (sent) => ({
  type: "MAIL",
  async run(_payload, task) {
    const key = await task.secret("mail/key");
    task.log(`Using ${key}`);
    return task.once("mail", () => ({ id: sent.push(key) }));
  },
  dryRun: () => ({ id: 0 }),
});

test("an executor reads its secrets, which are masked, and its effects are listed", async () => {
  const sent = [];
  const outcome = await runExecutor(mailer(sent), {}, { secrets: { "mail/key": "a long key" } });
  expect(outcome).toMatchObject({
    logs: ["Using ***"],
    effects: [{ key: "mail", status: "confirmed", receipt: { id: 1 } }],
  });
  expect(sent).toEqual(["a long key"]);
});

test.each([
  [{ dry_run: true }, { result: { id: 0 }, simulated: "dry_run" }],
  [{ receipts: { mail: { id: 7 } } }, { result: { id: 7 }, attempts: 1 }],
  [{ uncertain: ["mail"] }, { error: { code: "effect_uncertain" } }],
])("nothing is sent with %j", async (options, expected) => {
  const sent = [];
  expect(await runExecutor(mailer(sent), {}, options)).toMatchObject(expected);
  expect(sent).toEqual([]);
});

test("an executor that an engine would refuse is refused here too", async () => {
  await expect(runExecutor({ type: "TYPO", effect: "none", run: () => 1 })).rejects.toThrow(/effect/);
});
