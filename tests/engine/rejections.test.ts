import { expect, test } from "vitest";
import { ask, echo, flow, merge, sleep, slot, when } from "./support/flows";
import { boot, record } from "./support/harness";

const VERDICT = { type: "object", properties: { approved: { type: "boolean" } } };
const review = (more = {}) => ask("review", { signal_schema: VERDICT, ...more });
const pay = echo("pay");
const SAID = "%context.review.approved%";
const NO = { approved: false };

/** Gives each open approval the answer, and then the run and the tasks that were called. */
async function answered(definition, value, child?) {
  const { definitions, runs, start, wait, called, resume } = await boot();
  if (child) await definitions.create({ ...child, id: "child" });
  const { id, nodes } = await runs.wait((await start(definition)).id, { until: "waiting" });
  for (const { node_def_id: node_id } of nodes.filter(({ status }) => status === "waiting").slice(0, 1)) {
    await runs.signal({ run_id: id, node_id, value });
  }
  return { run: await wait({ id }), called: called(), runs, resume };
}

test.each([
  ["a plain edge", flow([review(), pay], "review>pay")],
  ["a join with another way in", flow([review(), merge("m"), pay], "review>pay m>pay")],
  ["a fallback for its timeout", flow([review({ timeout_ms: 1e6 }), merge("m"), pay], "review>m review!>m m>pay")],
  ["a task that is given the whole answer", flow([review(), echo("pay", "%context.review%")], "review>pay")],
  ["a MERGE that only notes it", flow([review(), merge("m", "%context.review.approved%"), pay], "review>m m>pay")],
  ["a later task that mentions it", flow([review(), pay, echo("t", "%context.review.approved%")], "review>pay pay>t")],
  ["a condition on another field", flow([review(), when("c", "!ctx.review.note"), pay], "review>c c:true>pay")],
  ["one item of several", flow([slot("s", "child", { for_each: [1, 2] }), pay], "s>pay"), flow([review()])],
  ["a slot that ends with it", flow([slot("s", "child"), pay], "s>pay"), flow([review()])],
  ["a slot's fallback", flow([slot("s", "child"), pay], "s!>pay"), flow([review(), merge("m")], "review>m")],
  ["a task beside one that is handed it", flow([review(), pay, echo("t", SAID)], "review>pay review>t")],
  ["a task beside a last MERGE", flow([review(), pay, merge("m", SAID)], "review>pay review>m")],
  ["a timer that is handed it", flow([review(), { ...sleep("w", 1), payload_tpl: SAID }, pay], "review>w w>pay")],
  [
    "a condition that only its timeout leads to",
    flow([review(), pay, when("c", "ctx.review.approved"), echo("t")], "review>pay review!>c c:true>t"),
  ],
  [
    "a condition on another field of a MERGE",
    flow([review(), merge("m", { said: SAID, sum: 5 }), when("c", "ctx.m.sum > 1"), pay], "review>m m>c c:true>pay"),
  ],
  [
    "a slot whose last MERGE notes it",
    flow([slot("s", "child"), pay], "s>pay"),
    flow([review(), merge("m", SAID)], "review>m"),
  ],
  [
    "a condition on another field of a slot",
    flow([slot("s", "child"), when("c", "ctx.s.sum > 1"), pay], "s>c c:true>pay"),
    flow([review()], "", { output: { said: SAID, sum: 5 } }),
  ],
])("a rejection does not go on through %s", async (_, definition, child?) => {
  const { run, called } = await answered(definition, NO, child);
  expect([run.status, run.error.code, called]).toEqual(["failed", "approval_rejected", []]);
});

test.each([[false], [{ ok: false }], [{ is_accepted: false, note: "no" }]])("%j is a rejection", async (value) => {
  const { run } = await answered(flow([ask("review"), pay], "review>pay"), value);
  expect(record(run, "review")).toMatchObject({ status: "failed", result: value });
});

test.each([[{ approved: true }], [{ urgent: false }], ["no"], [null]])("%j is none", async (value) => {
  expect((await answered(flow([ask("review"), pay], "review>pay"), value)).called).toEqual(["pay"]);
});

const branches = [echo("yes"), echo("no")];
test.each([
  ["a condition", flow([review(), when("c", "ctx.review.approved"), ...branches], "review>c c:true>yes c:false>no")],
  [
    "a condition further on, by way of a MERGE",
    flow(
      [review(), merge("m", "%context.review%"), when("c", "ctx.m.approved"), ...branches],
      "review>m m>c c:true>yes c:false>no",
    ),
  ],
  ["a task that is handed the verdict", flow([review(), echo("no", "%context.review.approved%")], "review>no")],
  ["a port", flow([review(), echo("no")], "review.approved>no.go")],
  [
    "a condition after the slot that ends with it",
    flow([slot("s", "child"), when("c", "ctx.s.approved"), ...branches], "s>c c:true>yes c:false>no"),
    flow([review()], "", { output: "%context.review%" }),
  ],
  [
    "a condition after a slot that gives it another name",
    flow(
      [slot("s", "child", { output_mapping: { go: "%sub.m.said%" } }), when("c", "ctx.s.go"), ...branches],
      "s>c c:true>yes c:false>no",
    ),
    flow([review(), merge("m", { said: SAID })], "review>m"),
  ],
  [
    "a condition on all the items",
    flow(
      [slot("s", "child", { for_each: [1] }), when("c", "ctx.s.every((it) => it.approved)"), ...branches],
      "s>c c:true>yes c:false>no",
    ),
    flow([review()], "", { output: "%context.review%" }),
  ],
])("the workflow decides for itself with %s", async (_, definition, child?) => {
  const { run, called } = await answered(definition, NO, child);
  expect([run.status, called]).toEqual(["completed", ["no"]]);
});

test("of several fields that could be the verdict, it is the one about approval", async () => {
  const signal_schema = { type: "object", properties: { confirmed: { type: "boolean" }, ...VERDICT.properties } };
  for (const more of [{}, { signal_schema }]) {
    const { called } = await answered(flow([ask("review", more), pay], "review>pay"), { confirmed: true, ...NO });
    expect(called).toEqual([]);
  }
});

test("an approval that nothing follows completes with its answer", async () => {
  expect((await answered(flow([review()]), NO)).run).toMatchObject({ status: "completed", context: { review: NO } });
});

test("a resume asks again", async () => {
  const { run, runs } = await answered(flow([review(), pay], "review>pay"), NO);
  const { id } = await runs.wait((await runs.resume(run.id)).id, { until: "waiting" });
  await runs.signal({ run_id: id, node_id: "review", value: { approved: true } });
  expect((await runs.wait(id)).context).toEqual({ review: { approved: true }, pay: {} });
});

test("a dry run with a rejection for a mock stops there too", async () => {
  const { run } = await boot();
  const tried = await run(flow([review(), pay], "review>pay"), { dry_run: true, mocks: { review: NO } });
  expect([tried.error.code, record(tried, "pay")]).toEqual(["approval_rejected", undefined]);
});
