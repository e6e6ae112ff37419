import { expect, test } from "vitest";
import { ask, echo, fail, flow, hold, sleep, slot, when } from "./support/flows";
import { collect, expectFailure, onEachStore, record, refused, statuses } from "./support/harness";

const verdict = { type: "object", properties: { ok: { type: "boolean" } }, required: ["ok"] };
const reviewed = flow(
  [
    echo("draft", { text: "Hi" }),
    ask("review", { payload_tpl: { text: "%context.draft.text%" }, signal_schema: verdict }),
    when("approved", "ctx.review.ok"),
    echo("send"),
  ],
  "draft>review review>approved approved:true>send",
);

onEachStore((boot, newStore) => {
  async function bootWith(options?) {
    const booted = await boot(options);
    return {
      ...booted,
      waiting: ({ id }) => booted.runs.wait(id, { until: "waiting" }),
      answer: ({ id }, node_id, value?, more = {}) => booted.runs.signal({ run_id: id, node_id, value, ...more }),
    };
  }

  test("an approval shows what it asks, holds no worker, and gives its answer to later nodes", async () => {
    const { start, run, runs, wait, waiting, answer } = await bootWith({ concurrency: 1 });
    const asked = await waiting(await start(reviewed));
    expect(asked.status).toBe("waiting");
    expect(record(asked, "review")).toMatchObject({ status: "waiting", payload: { text: "Hi" }, task_id: null });
    expect((await runs.list({ status: "waiting" })).items).toHaveLength(1);
    expect((await run(flow([echo("other")]))).status).toBe("completed");

    expect((await answer(asked, "review", { ok: true })).status).toBe("running");
    const ended = await wait(asked);
    expect(ended.context.review).toEqual({ ok: true });
    expect(statuses(ended)).toEqual({ completed: "draft review approved send" });
    const types = (await collect(runs.events(asked.id))).map(({ type }) => type);
    expect(types.filter((type) => type.startsWith("run."))).toEqual([
      "run.started",
      "run.waiting",
      "run.running",
      "run.completed",
    ]);
  });

  test("a run is waiting only when nothing but waits is left", async () => {
    const { start, runs, held, waiting } = await bootWith();
    const started = await start(flow([ask("a"), hold("work")]));
    const { finish } = await held("work");
    expect((await runs.get(started.id)).status).toBe("running");
    finish();
    expect(statuses(await waiting(started))).toEqual({ waiting: "a", completed: "work" });
  });

  test("an answer that does not fit is refused, and the approval stays open", async () => {
    const { start, waiting, answer, wait } = await bootWith();
    const asked = await waiting(await start(reviewed));
    const error = await refused(answer(asked, "review", { ok: "yes" }, { request_id: "r" }), "invalid_signal", "ok");
    expect(error.details.errors).toHaveLength(1);
    await answer(asked, "review", { ok: false }, { request_id: "r" });
    expect(statuses(await wait(asked)).skipped).toBe("send");
  });

  test("of two answers at once one wins, from two engines too, and a repeated request gives its first answer", async () => {
    const store = newStore();
    const engines = [await bootWith({ store }), await bootWith({ store, concurrency: 0 })];
    const asked = await engines[0].waiting(await engines[0].start(flow([ask("a")])));
    const send = (n) => engines[n % 2].answer(asked, "a", n, { request_id: `r${n}` });
    const outcomes = await Promise.allSettled([0, 1, 2, 3].map(send));
    const winner = outcomes.findIndex(({ status }) => status === "fulfilled");
    expect(outcomes.filter(({ reason }) => reason?.code === "signal_conflict")).toHaveLength(3);
    expect((await engines[0].wait(asked)).context.a).toBe(winner);
    expect(await send(winner)).toEqual(outcomes[winner].value);
  });

  test("only an open approval takes an answer, and a refusal says why", async () => {
    const { start, waiting, answer, runs, engine } = await bootWith();
    const asked = await waiting(
      await start(
        flow(
          [echo("t"), ask("review"), ask("later"), sleep("nap", 1e6), echo("u"), echo("v")],
          "review>later later>u u>v",
        ),
      ),
    );
    await refused(answer(asked, "t"), "signal_conflict", "not an approval", '"review"');
    await refused(answer(asked, "v"), "signal_conflict", "not an approval");
    await refused(runs.signal(asked.id, "review", true), "invalid_request", "runs.signal({ run_id, node_id, value })");
    await refused(runs.cancel(asked.id, true), "invalid_request", "runs.cancel(id, {");
    await refused(answer(asked, "nap"), "signal_conflict", "not an approval");
    await refused(answer(asked, "later"), "signal_conflict", "not been reached");
    for (const path of ["", "t.x", "review[0]", "review.", "__proto__"])
      await refused(answer(asked, path), "signal_conflict");
    await refused(answer(asked, "reveiw"), "signal_conflict", "does not exist", 'Did you mean "review"');
    await refused(answer({ id: "nope" }, "review"), "run_not_found");
    await refused(engine.forTenant("t").runs.signal({ run_id: asked.id, node_id: "review" }), "run_not_found");
    expect(statuses(await runs.cancel(asked.id)).cancelled).toBe("review nap");
    await refused(answer(asked, "review"), "signal_conflict", "cancelled");
  });

  test("a timeout fails the approval, and an on_error edge can handle that", async () => {
    const { run, answer } = await bootWith();
    const late = await run(flow([ask("a", { timeout_ms: 5 }), echo("go"), echo("remind")], "a>go a!>remind"));
    expectFailure(late, "a", "wait_timeout", "5");
    expect(statuses(late)).toEqual({ failed: "a", skipped: "go", completed: "remind" });
    await refused(answer(late, "a"), "signal_conflict", "timeout");
    expect((await run(flow([ask("a", { timeout_ms: 1 })]))).error).toMatchObject({ code: "wait_timeout" });
  });

  test("an answer after the deadline is refused even if no worker has noticed it", async () => {
    const { start, answer, runs } = await bootWith({ concurrency: 0 });
    const asked = await start(flow([ask("a", { timeout_ms: 1 })]));
    await new Promise((resolve) => setTimeout(resolve, 10));
    await refused(answer(asked, "a"), "signal_conflict", "timeout");
    expect((await runs.get(asked.id)).status).toBe("failed");
  });

  test("approvals and timers outlive their process", async () => {
    const store = newStore();
    const first = await bootWith({ store, concurrency: 0 });
    const asked = await first.start(flow([sleep("nap", 60), ask("a"), echo("end")], "nap>end a>end"));
    await first.engine.stop();
    const second = await bootWith({ store });
    await second.answer(asked, "a");
    const ended = await second.wait(asked);
    expect(ended.context).toEqual({ nap: {}, a: null, end: {} });
    const { started_at, completed_at } = record(ended, "nap");
    expect(Math.round((completed_at - started_at) * 1000)).toBeGreaterThanOrEqual(60);
  });

  test("after an unhandled failure, approvals are cancelled once nothing else can run, and a resume asks again", async () => {
    const { start, held, heard, runs, wait, waiting, answer } = await bootWith();
    const nodes = [fail("bad", { times: 1 }), ask("a"), hold("work"), sleep("nap", 5), echo("after")];
    const started = await start(flow(nodes, "work>nap nap>after"));
    const { finish } = await held("work");
    await heard("node.failed", "bad");
    expect(record(await runs.get(started.id), "a").status).toBe("waiting");
    finish();
    const failed = await wait(started);
    expect(statuses(failed)).toEqual({ failed: "bad", cancelled: "a", completed: "work nap after" });
    expect(failed.error.node_id).toBe("bad");
    const again = await waiting(await runs.resume(failed.id));
    expect((await answer(again, "a", 1)).status).toBe("completed");
  });

  test("a slot that must fail drops its own approvals first, so that its fallback runs", async () => {
    const { definitions, run, start, waiting } = await bootWith();
    await definitions.create(flow([fail("bad"), ask("inner")], "", { id: "child" }));
    const nodes = [slot("s", "child"), echo("fallback"), ask("outer")];
    expect(statuses(await waiting(await start(flow(nodes, "s!>fallback"))))).toEqual({
      failed: "s s.bad",
      cancelled: "s.inner",
      completed: "fallback",
      waiting: "outer",
    });
    const doomed = await run(flow([fail("first"), ...nodes], "s!>fallback"));
    expect(statuses(doomed)).toMatchObject({ completed: "fallback", cancelled: "s.inner outer" });
  });

  test("items ask one by one; a failed item ends the others' approvals only if it fails the run", async () => {
    const { definitions, run, start, waiting, answer, wait } = await bootWith();
    const child = flow([echo("read", { n: "%inputs.item.n%" }), ask("ok")], "read>ok", { id: "child" });
    await definitions.create(child);
    const each = slot("each", "child", { for_each: [{ n: 1 }, {}], input_mapping: { item: "%item%" } });
    const failed = await run(flow([each]));
    expect(failed.error).toMatchObject({ node_id: "each", origin: "each[1].read" });
    expect(record(failed, "each[0].ok").status).toBe("cancelled");

    const handled = await waiting(await start(flow([each, echo("fallback")], "each!>fallback")));
    await answer(handled, "each[0].ok");
    expect((await wait(handled)).status).toBe("completed");
  });

  test("an inherited failure whose handler is outside a partial run does not end its approvals", async () => {
    const { run, runs, waiting, answer, wait } = await bootWith();
    const nodes = [fail("each", {}, { for_each: [1] }), echo("fallback"), ask("review")];
    const { id, workflow_def_id } = await run(flow(nodes, "each!>fallback"), { target_node_id: "fallback" });
    const again = await waiting(await runs.start({ workflow_def_id, from_run_id: id, start_node_id: "review" }));
    expect(again.status).toBe("waiting");
    await answer(again, "review", "yes");
    expect((await wait(again)).context.review).toBe("yes");
  });

  test("a WAIT is checked when it is saved", async () => {
    const { definitions } = await bootWith();
    const codes = async (...args) => (await definitions.validate(flow(...args))).errors.map(({ code }) => code);
    expect(await codes([ask("a", { delay_ms: 1, timeout_ms: 2 })])).toEqual(["invalid_field"]);
    expect(await codes([ask("a", { signal_schema: { type: "maybe" } })])).toEqual(["invalid_field"]);
    expect(await codes([ask("a", { payload_tpl: { key: "%secrets.key%" } })])).toEqual(["secret_not_allowed"]);
    expect(await codes([ask("a", { signal_schema: verdict }), echo("b")], "a.okay>b.x")).toEqual(["unknown_port"]);
  });
});
