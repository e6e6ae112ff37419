import { defineExecutor } from "@fredica/core";
import { expect, test } from "vitest";
import { z } from "zod";
import { ask, echo, flow, sleep, slot, task, when } from "./support/flows";
import { boot, expectFailure, record, refused, statuses } from "./support/harness";

async function bootOffice(options = {}) {
  const called = [];
  const define = (type, more, result) =>
    defineExecutor({
      type,
      run(payload) {
        called.push(type);
        return result ?? payload;
      },
      ...more,
    });
  const executors = [
    define("READ", { effects: "none" }),
    define(
      "SEND",
      { input: z.object({ to: z.string() }), output: z.object({ id: z.uuid(), cost: z.number().min(5) }) },
      { id: crypto.randomUUID(), cost: 9 },
    ),
    define("CONVERT", { effects: "repeatable", dryRun: ({ name }) => ({ path: `${name}.mp4` }) }),
  ];
  return { ...(await boot({ executors, ...options })), called };
}

const report = flow(
  [
    task("read", "READ", { name: "%inputs.name%" }),
    task("convert", "CONVERT", { name: "%context.read.name%" }),
    ask("review", {
      payload_tpl: { file: "%context.convert.path%" },
      signal_schema: { properties: { ok: { type: "boolean" } } },
    }),
    when("approved", "ctx.review.ok"),
    sleep("nap", 86_400_000),
    task("send", "SEND", { to: "%context.convert.path%" }, { resources: ["mail"] }),
  ],
  "read>convert convert>review review>approved approved:true>nap nap>send",
);
const dry = { dry_run: true, inputs: { name: "a" } };
const marks = (run) => Object.fromEntries(run.nodes.map((node) => [node.node_def_id, node.simulated]));

test("a dry run shows the path and the payloads, calls only what changes nothing, and marks the rest", async () => {
  const { run, called, events, runs } = await bootOffice();
  const ended = await run(report, dry);
  expect(ended).toMatchObject({ status: "completed", dry_run: true });
  expect(called).toEqual(["READ"]);
  expect(marks(ended)).toEqual({
    read: null,
    convert: "dry_run",
    review: "sample",
    approved: null,
    nap: "sample",
    send: "sample",
  });
  expect(record(ended, "review").payload).toEqual({ file: "a.mp4" });
  expect(record(ended, "send")).toMatchObject({ payload: { to: "a.mp4" }, result: { cost: 5 } });
  expect(events.filter(({ type, resources }) => type === "node.waiting" || resources)).toEqual([]);
  expect(await runs.get(ended.id)).toEqual(ended);
});

test("a mock comes first, and can steer a branch", async () => {
  const { run, called } = await bootOffice();
  const ended = await run(report, { ...dry, mocks: { read: { name: "b" }, review: { ok: false } } });
  expect(called).toEqual([]);
  expect(marks(ended)).toMatchObject({ read: "mock", review: "mock" });
  expect(ended.context.convert).toEqual({ path: "b.mp4" });
  expect(statuses(ended).skipped).toBe("nap send");
});

test("a mock that an approval would not take as its answer is refused", async () => {
  const { start } = await bootOffice();
  await refused(start(report, { ...dry, mocks: { review: { ok: "no" } } }), "invalid_request", "signal_schema", "ok");
});

test("mocks reach into slots and items, and one that no node would use is refused", async () => {
  const { run, start, definitions } = await bootOffice();
  await definitions.create(flow([echo("inner")], "", { id: "child", output: "%context.inner%" }));
  const nested = flow([slot("each", "child", { for_each: [1, 2, 3] }), when("c", "true")]);
  const ended = await run(nested, { dry_run: true, mocks: { "each.inner": "all", "each[1].inner": null } });
  expect(ended.context.each).toEqual(["all", null, "all"]);
  const mocking = (path) => start(nested, { dry_run: true, mocks: { [path]: 1 } });
  await refused(mocking("each.iner"), "invalid_request", 'Did you mean "inner"');
  await refused(mocking("each[0].inner[0]"), "invalid_request", "index");
  for (const path of ["c", "each"]) await refused(mocking(path), "invalid_request", "only a TASK or a WAIT");
  await refused(start(nested, { mocks: {} }), "invalid_request", "dry_run");
});

test("a dry run finds a wrong payload, and says when it needs a mock", async () => {
  const { run } = await bootOffice();
  const ended = await run(
    flow([task("send", "SEND", { to: 7 }), echo("a"), echo("b", { x: "%context.a.x%" })], "a>b"),
    { dry_run: true },
  );
  expectFailure(ended, "send", "payload_invalid", "to");
  expectFailure(ended, "b", "template_unresolved", "give it a mock");
});

test("a real run never inherits from a dry one, and a dry one stays dry when resumed", async () => {
  const { run, rerun, resume, called } = await bootOffice();
  const partial = await run(report, { ...dry, target_node_id: "convert", mocks: { send: { id: "m" } } });
  await refused(rerun(partial, { start_node_id: "review" }), "invalid_request", "dry run");
  const resumed = await resume(partial);
  expect(resumed.dry_run).toBe(true);
  expect(marks(resumed)).toMatchObject({ convert: "dry_run", send: "mock" });
  expect(called).toEqual(["READ"]);
});

test("a guarded workflow, or one with a guarded sub-workflow, starts only when told how", async () => {
  const { definitions, runs, wait, called } = await bootOffice();
  await definitions.create(flow([task("send", "SEND", { to: "x" })], "", { id: "guarded", guarded: true }));
  await definitions.create(flow([slot("s", "guarded")], "", { id: "outer" }));
  for (const workflow_def_id of ["guarded", "outer"]) {
    for (const says of [{}, { dry_run: false }, { execute: false }]) {
      await refused(runs.start({ workflow_def_id, ...says }), "execute_required", "dry_run: true", "execute: true");
    }
    await refused(runs.start({ workflow_def_id, dry_run: true, execute: true }), "invalid_request", "not both");
    await wait(await runs.start({ workflow_def_id, dry_run: true }));
    await wait(await runs.start({ workflow_def_id, execute: true }));
  }
  expect(called).toEqual(["SEND", "SEND"]);
});
