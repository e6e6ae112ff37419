import { defineExecutor } from "@fredica/core";
import { expect, test } from "vitest";
import { diskError, faulty } from "./support/faulty-store";
import { flow, task } from "./support/flows";
import { expectFailure, onEachStore, record, refused } from "./support/harness";
import { aborted, deferred } from "./support/tasks";

const retrying = { max_retries: 2, retry_delay_ms: 0 };
const sender = (more = {}) => flow([task("send", "SEND", {}, more)]);

onEachStore((boot, newStore) => {
  const bootSending = (run, options = {}) => boot({ executors: [defineExecutor({ type: "SEND", run })], ...options });

  test("a retry and a resume get the receipt, and do not send again", async () => {
    let [sent, calls] = [0, 0];
    const { run, resume } = await bootSending(async (_payload, { once }) => {
      const receipt = await once("mail", () => ({ id: ++sent, at: new Date(0) }));
      if (++calls <= 3) throw new Error("after the mail");
      return { receipt, type: typeof receipt.at };
    });
    const failed = await run(sender(retrying));
    const receipt = { id: 1, at: "1970-01-01T00:00:00.000Z" };
    expect(record(failed, "send")).toMatchObject({
      result: null,
      effects: [{ key: "mail", status: "confirmed", receipt }],
    });
    expect((await resume(failed)).context.send).toEqual({ receipt, type: "string" });
    expect(sent).toBe(1);
  });

  test("keys and items are apart, one key at once is one effect, and a re-run sends afresh", async () => {
    let sent = 0;
    const { run, rerun } = await bootSending((_payload, { once }) =>
      Promise.all(["a", "a", "b"].map((key) => once(key, () => ++sent))),
    );
    const ended = await run(sender({ for_each: [1, 2], max_parallel: 1 }));
    expect(ended.context.send).toEqual([
      [1, 1, 2],
      [3, 3, 4],
    ]);
    await rerun(ended, { start_node_id: "send" });
    expect(sent).toBe(8);
  });

  test.each([
    [{ happened: true, receipt: "found" }, "found", 1],
    [{ happened: false }, "sent", 2],
  ])("an effect that threw is uncertain until a person settles it: %j", async (finding, result, times) => {
    let sent = 0;
    const { run, resume, runs } = await bootSending((_payload, { once }) =>
      once("mail", () => (++sent === 1 ? Promise.reject(new Error("socket hang up")) : "sent")),
    );
    const failed = await run(sender({ ...retrying, for_each: [1] }));
    expectFailure(failed, "send[0]", "effect_uncertain", '"mail"', "socket hang up");
    expect(record(failed, "send[0]")).toMatchObject({ attempts: 2, effects: [{ key: "mail", status: "uncertain" }] });

    const unsettled = await resume(failed);
    expectFailure(unsettled, "send[0]", "effect_uncertain");
    await refused(
      runs.resume(unsettled.id, { settle: [{ node_id: "send[0]", key: "post", ...finding }] }),
      "invalid_request",
      '"post"',
    );
    const settled = await resume(unsettled, { settle: [{ node_id: "send[0]", key: "mail", ...finding }] });
    expect([settled.context.send, sent]).toEqual([[result], times]);
  });

  test("a receipt that is not JSON is named as the fault, and its effect is not done again", async () => {
    let sent = 0;
    const { run, resume } = await bootSending((_, { once }) => once("post", () => new Response(`${++sent}`)));
    const failed = await run(sender(retrying));
    expectFailure(failed, "send", "result_invalid", /^The receipt of "post" .* is a Response/);
    expect((await resume(failed)).status).toBe("completed");
    expect(sent).toBe(1);
  });

  test("an effect that is known not to have happened is tried again", async () => {
    let tries = 0;
    const { run } = await bootSending((_payload, { once }) =>
      once("mail", ({ didNotHappen }) => {
        if (++tries === 3) return "sent";
        didNotHappen();
        throw new Error("429");
      }),
    );
    expect((await run(sender(retrying))).context.send).toBe("sent");
  });

  test("an effect whose process stopped is uncertain, and one that it had confirmed is not", async () => {
    const store = newStore();
    const [sent, begun] = [[], deferred()];
    const send = async (_payload, { once, signal }) => {
      await once("first", () => sent.push("first"));
      await once("second", async () => {
        begun.resolve(sent.push("second"));
        await aborted(signal);
        throw signal.reason;
      });
    };
    const first = await bootSending(send, { store });
    const started = await first.start(sender(retrying));
    await begun.promise;
    await first.engine.stop({ graceMs: 0 });
    const ended = await (await bootSending(send, { store })).wait(started);
    expectFailure(ended, "send", "effect_uncertain", '"second"');
    expect(record(ended, "send").effects.map(({ status }) => status)).toEqual(["confirmed", "uncertain"]);
    expect(sent).toEqual(["first", "second"]);
  });

  test("an attempt that has timed out still confirms its effect, and begins no other", async () => {
    const sent = [];
    const { run } = await bootSending(async (_payload, { once, signal, attempt }) => {
      await once("slow", () => aborted(signal).then(() => sent.push("slow")));
      return once("next", () => sent.push(`next ${attempt}`));
    });
    const ended = await run(sender({ timeout_ms: 300, max_retries: 1, retry_delay_ms: 200 }));
    expect([ended.status, sent]).toEqual(["completed", ["slow", "next 2"]]);
  });

  test("nothing is sent before it is on record, and a commit in doubt sends once", async () => {
    const store = faulty(newStore());
    const faults = ["before", "after", "before", "after"];
    let sent = 0;
    const { run } = await bootSending(
      (_payload, { once }) => {
        store.intercept = async (name, proceed) => {
          const fault = name === "transact" ? faults.shift() : undefined;
          if (fault === "before") throw diskError();
          const answer = await proceed();
          if (fault) throw diskError();
          return answer;
        };
        return once("mail", () => ({ sent: ++sent, faultsLeft: faults.length }));
      },
      { store },
    ).then((booted) => {
      booted.engine.on("error", () => {});
      return booted;
    });
    const { context } = await run(sender());
    expect(context.send.faultsLeft).toBeLessThanOrEqual(2);
    expect([context.send.sent, sent]).toEqual([1, 1]);
  });

  test("a secret that an executor reads is masked in its receipt, logs and result, and no template can read one with a slash", async () => {
    const { run, events } = await bootSending(
      async (_payload, { once, secret, log }) => {
        const key = await secret("mail/key");
        log(`using ${key}`);
        return { receipt: await once("mail", () => `by ${key}`), length: key.length, none: await secret("none") };
      },
      { secrets: { "mail/key": "hunter2-hunter2" } },
    );
    const ended = await run(flow([task("send", "SEND"), task("spy", "ECHO", { key: '%secrets["mail/key"]%' })]));
    expect(ended.context.send).toEqual({ receipt: "by ***", length: 15 });
    expectFailure(ended, "spy", "template_unresolved");
    expect(JSON.stringify([ended, events])).not.toContain("hunter2");
  });
});
