import { defineExecutor } from "@fredica/core";
import { describe, expect, test } from "vitest";
import { ask, echo, fail, flow, hold, slot, task, when } from "./support/flows";
import { boot, onEachStore, record, refused, statuses } from "./support/harness";

const billing = (times) => flow([echo("order"), fail("bill", { times }), echo("charge")], "order>bill bill>charge");

onEachStore((boot) => {
  test("a run that was started again from a step cannot charge a second time", async () => {
    const { run, rerun, runs, count } = await boot();
    const failed = await run(billing(1));
    const again = await rerun(failed, { start_node_id: "bill" });
    await refused(runs.resume(failed.id), "already_resumed", again.id);
    await refused(rerun(failed, { start_node_id: "bill" }), "already_resumed", again.id);
    expect(count("charge")).toBe(1);
    expect(await runs.latest(failed.id)).toEqual(await runs.summary(again.id));
    expect((await runs.search({ status: "failed", carried_on: false })).items).toEqual([]);
    expect((await runs.search({ carried_on: true })).items).toMatchObject([{ id: failed.id, next_run_id: again.id }]);
  });

  test("of a resume and a start that race through two engines, one wins", async () => {
    const { run, runs, store } = await boot();
    const other = await boot({ store, concurrency: 0 });
    const { id, workflow_def_id } = await run(flow([fail("bill", { times: 1 }), hold("charge")], "bill>charge"));
    const request = { workflow_def_id, from_run_id: id, start_node_id: "bill" };
    const tries = await Promise.allSettled([runs.start(request), other.runs.resume(id), other.runs.start(request)]);
    expect(tries.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["already_resumed", "already_resumed"]);
  });
});

test("a second try from one failure takes over from the first, if that failed too", async () => {
  const { run, rerun, runs } = await boot();
  const failed = await run(billing(2));
  const second = await rerun(failed, { start_node_id: "bill" });
  const third = await rerun(failed, { start_node_id: "bill" });
  await refused(runs.resume(second.id), "already_resumed", third.id);
  expect((await runs.latest(failed.id)).id).toBe(third.id);
});

test("a dry run, or a run with other inputs, leaves a failure to be resumed", async () => {
  const { run, rerun, resume } = await boot();
  const failed = await run(billing(1));
  await rerun(failed, { start_node_id: "bill", dry_run: true });
  await rerun(failed, { inputs: { order: 2 } });
  expect((await resume(failed)).status).toBe("completed");
});

test("a partial run can be started from many times, and then not resumed", async () => {
  const { run, rerun, runs } = await boot();
  const partial = await run(billing(0), { target_node_id: "order" });
  for (let round = 0; round < 2; round++)
    expect((await rerun(partial, { start_node_id: "bill" })).status).toBe("completed");
  await refused(runs.resume(partial.id), "already_resumed");
});

describe("a step that an approval held back", () => {
  async function answered(value, more = {}) {
    const booted = await boot();
    const nodes = [
      ask("review", more),
      when("ok", "ctx.review.approved === true"),
      echo("publish"),
      echo("tell"),
      echo("sorry"),
    ];
    const wiring = `review>ok ok:true>publish publish>tell ${more.timeout_ms ? "review!>sorry" : "ok:false>sorry"}`;
    const { id } = await booted.start(flow(nodes, wiring));
    if (value) {
      await booted.heard("node.waiting");
      await booted.runs.signal({ run_id: id, node_id: "review", value });
    }
    return { ...booted, ended: await booted.wait({ id }) };
  }

  test.each([
    ["was rejected", { approved: false }, {}],
    ["timed out", undefined, { timeout_ms: 1 }],
  ])("cannot be started at, if the approval %s", async (_how, value, more) => {
    const { ended, rerun, count } = await answered(value, more);
    for (const start_node_id of ["publish", "tell"])
      await refused(rerun(ended, { start_node_id }), "not_approved", '"review"');
    expect(count("publish") + count("tell")).toBe(0);
    expect(statuses(await rerun(ended, { start_node_id: "sorry" })).completed).toContain("sorry");
  });
});

describe("a resume in the latest version", () => {
  async function edited(before, after, options = {}) {
    const booted = await boot({ effects: "none", ...options });
    const failed = await booted.run(before, { inputs: { n: 1 } });
    await booted.definitions.update({ ...after, id: failed.workflow_def_id, expected_version: 1 });
    booted.calls.length = 0;
    return { ...booted, failed, latest: (more) => booted.resume(failed, { version: "latest", ...more }) };
  }
  const typo = flow([echo("a", { n: "%inputs.n%" }), echo("b"), echo("c", "%context.a.nn%")], "a>b b>c");
  const fixed = echo("c", "%context.a.n%");

  test("keeps the steps whose work is the same, wherever they now stand", async () => {
    const a = echo("a", { n: "%inputs.n ?? 0%" }, { label: "First", max_retries: 3 });
    const { latest, called, failed } = await edited(typo, flow([fixed, echo("b"), a], "a>b b>c"), { effects: "once" });
    expect(await latest()).toMatchObject({
      status: "completed",
      workflow_def_ver: 2,
      from_run_id: failed.id,
      context: { c: 1 },
    });
    expect(called()).toEqual(["c"]);
  });

  test.each([
    ["changes", flow([echo("a", { n: 2 }), echo("b"), fixed], "a>b b>c"), ["a", "b", "c"]],
    ["puts a step before", flow([typo.nodes[0], echo("new"), echo("b"), fixed], "a>new new>b b>c"), ["new", "b", "c"]],
    ["renames", flow([typo.nodes[0], echo("bb"), fixed], "a>bb bb>c"), ["bb", "c"]],
  ])("that %s a completed step does it again, unless it had an effect", async (_how, after, calls) => {
    const harmless = await edited(typo, after);
    expect((await harmless.latest()).status).toBe("completed");
    expect(harmless.called()).toEqual(calls);

    const billed = await edited(typo, after, { effects: "once" });
    await refused(billed.latest(), "resume_conflict", '"b"');
    expect(billed.called()).toEqual([]);
    expect((await billed.resume(billed.failed)).workflow_def_ver).toBe(1);
  });

  test("keeps the items that the fix does not change", async () => {
    const for_each = [{ name: "a" }, { title: "b" }, { name: "c" }];
    const each = (template) => flow([echo("each", template, { for_each })]);
    const { latest, called } = await edited(each("%item.name%"), each("%item.name ?? item.title%"), {
      effects: "once",
    });
    expect((await latest()).context.each).toEqual(["a", "b", "c"]);
    expect(called()).toEqual(["each[1]"]);
  });

  test("follows an edit of a slot's workflow, and keeps what is done inside it", async () => {
    const { definitions, run, resume, called } = await boot();
    const child = (template) =>
      flow([echo("x", "%inputs.v%"), echo("y", template)], "x>y", { id: "child", output: "%context.y%" });
    await definitions.create(child("%context.x.n%"));
    const failed = await run(
      flow([slot("s", "child", { for_each: [{ n: 1 }, { m: 2 }], input_mapping: { v: "%item%" } })]),
    );
    await definitions.update({ ...child("%context.x.n ?? context.x.m%"), expected_version: 1 });
    const before = called().length;
    expect((await resume(failed, { version: "latest" })).context.s).toEqual([1, 2]);
    expect(called().slice(before)).toEqual(["s[1].y"]);
  });

  test("takes the branch that it took, and does not ask a second time", async () => {
    const { start, runs, wait, heard, definitions, resume, called } = await boot();
    const nodes = (last) => [
      ask("ok"),
      when("if", "ctx.ok.approved"),
      echo("yes"),
      echo("no"),
      { ...last, join: "any" },
    ];
    const wiring = "ok>if if:true>yes if:false>no yes>end no>end";
    const { id, workflow_def_id } = await start(flow(nodes(fail("end")), wiring));
    await heard("node.waiting");
    await runs.signal({ run_id: id, node_id: "ok", value: { approved: false } });
    await wait({ id });
    await definitions.update({ ...flow(nodes(echo("end")), wiring), id: workflow_def_id, expected_version: 1 });
    expect(statuses(await resume({ id }, { version: "latest" }))).toEqual({
      completed: "ok if no end",
      skipped: "yes",
    });
    expect(called()).toEqual(["no", "end", "end"]);
  });

  test("keeps the receipt of a step that charged and then failed", async () => {
    let charges = 0;
    const pay = defineExecutor({
      type: "PAY",
      async run({ note }, context) {
        const receipt = await context.once("card", () => ++charges);
        if (!note) throw new Error("It needs a note.");
        return receipt;
      },
    });
    const { latest } = await edited(flow([task("pay", "PAY")]), flow([task("pay", "PAY", { note: "x" })]), {
      executors: [pay],
    });
    expect([record(await latest(), "pay").result, charges]).toEqual([1, 1]);
    const renamed = await edited(flow([task("pay", "PAY")]), flow([task("bill", "PAY")]), { executors: [pay] });
    await refused(renamed.latest(), "resume_conflict", '"pay"');
  });

  test("of a run that began part way keeps what that was given", async () => {
    const { run, definitions, resume, called } = await boot();
    const failed = await run(typo, { start_node_id: "b", context: { a: { n: 7 } } });
    await definitions.update({
      ...flow([echo("a"), echo("b"), fixed], "a>b b>c"),
      id: failed.workflow_def_id,
      expected_version: 1,
    });
    expect((await resume(failed, { version: "latest" })).context.c).toBe(7);
    expect(called()).toEqual(["b", "c"]);
  });

  test("checks the inputs, and asks for consent if the workflow has become guarded", async () => {
    const after = flow([typo.nodes[0], echo("b"), fixed], "a>b b>c");
    await refused((await edited(typo, { ...after, input_schema: { required: ["m"] } })).latest(), "invalid_inputs");
    const { latest } = await edited(typo, { ...after, guarded: true });
    await refused(latest(), "execute_required");
    expect((await latest({ execute: true })).status).toBe("completed");
  });
});
