import { randomUUID } from "node:crypto";
import { inspect } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { ownPostgresForTests, redisForTests } from "../../../tests/cluster/support/for-tests";
import { countSockets, startRelay } from "../../../tests/cluster/support/relay";
import { freePort } from "../../../tests/cluster/support/server-process.js";
import { BullMqQueue } from "./index";

test.each([
  [undefined, "give it options"],
  [{}, "url must start with"],
  [{ url: "redis://" }, "name a server"],
  [{ url: "amqp://me:hunter22@broker" }, "url must start with"],
  ...["/", "?", "#", "@x/", "/=="].map((sign) => [{ url: `redis://me:12${sign}hunter22@cache` }, "percent-encode"]),
  [{ url: "redis://cache", prefix: "a" }, 'no option "prefix"'],
  [{ url: "redis://cache", namespace: "a:b" }, "namespace"],
  [{ url: "redis://cache", pollMs: 0 }, "pollMs"],
])("bad options are refused: %j", (options, words) => {
  expect(() => new BullMqQueue(options)).toThrow(words);
  expect(() => new BullMqQueue(options)).not.toThrow("hunter22");
});

async function openAt(url, options = {}) {
  const queue = await new BullMqQueue({ url, ...options }).open();
  onTestFinished(() => queue.close());
  return queue;
}

/** As the engine does, since a call may fail once on a connection that broke while it was idle. */
const persistently = (call) =>
  call().catch(() => new Promise((resolve) => setTimeout(resolve, 20)).then(() => persistently(call)));

describe.each([
  ["PostgreSQL", ownPostgresForTests],
  ["Redis", redisForTests],
])("on %s", (name, serverForTests) => {
  const server = serverForTests();
  const open = (options?) => openAt(server.url, options);

  test("several may open a new server together", async () => {
    const [first, , last] = await Promise.all([1, 2, 3].map(() => open({ namespace: "Together" })));
    await first.post("inbox", "A");
    expect(await last.take("inbox")).toBe("A");
  });

  test("jobs for one type merge until they are taken, and any text is a type", async () => {
    const [poster, taker, inbox] = [await open(), await open(), randomUUID()];
    const types = ["a:b", "7", "转码 🌍", "'; --"];
    for (const type of [...types, ...types]) await poster.post(inbox, type);
    for (const type of types) expect(await taker.take(inbox)).toBe(type);
    await poster.post(inbox, "a:b");
    expect(await taker.take(inbox)).toBe("a:b");
  });

  test("a job goes to one of those that wait, in its own inbox and namespace", async () => {
    const inbox = randomUUID();
    const [poster, apart] = [await open(), await open({ namespace: "apart" })];
    const elsewhere = [(await open()).take("other"), apart.take(inbox)];
    const waiting = [(await open()).take(inbox), (await open()).take(inbox)];
    await poster.post(inbox, "first");
    expect(await Promise.race(waiting)).toBe("first");
    await poster.post(inbox, "second");
    expect((await Promise.all(waiting)).sort()).toEqual(["first", "second"]);
    await Promise.all([poster.post("other", "other's"), apart.post(inbox, "apart's")]);
    expect(await Promise.all(elsewhere)).toEqual(["other's", "apart's"]);
  });

  test("calls fail while the server is down, and work again after it", async () => {
    const [poster, taker, inbox] = [await open(), await open(), randomUUID()];
    await poster.post(inbox, "before");
    await taker.take(inbox);
    const taking = persistently(() => taker.take(inbox));
    await server.restart(async () => {
      for (const _ of [1, 2]) await expect(poster.post(inbox, "during")).rejects.toThrow();
    });
    await persistently(() => poster.post(inbox, "after"));
    // A crash may undo the removal of the first job.
    const taken = await taking;
    expect(taken === "before" ? await taker.take(inbox) : taken).toBe("after");
  });

  test("closing ends a wait, and refuses later calls", async () => {
    const queue = await open();
    const taking = expect(queue.take("nothing")).rejects.toThrow("closed");
    await queue.close();
    await taking;
    await expect(queue.post("nothing", "A")).rejects.toThrow("closed");
  });

  test("closing leaves no socket open when the server has gone silent", async () => {
    const relay = await startRelay(server.url);
    const before = countSockets();
    const [queue, inbox] = [await openAt(relay.url), randomUUID()];
    await Promise.all([queue.take(inbox), queue.post(inbox, "A")]);
    relay.fallSilent();
    const taking = expect(queue.take(inbox)).rejects.toThrow("closed");
    await queue.close();
    await taking;
    await expect.poll(countSockets, { timeout: 8000 }).toBeLessThanOrEqual(before);
  });

  test("a failure to open names its cause, and never the password", async () => {
    const changed = (fields) => Object.assign(new URL(server.url), fields).href;
    for (const [url, words] of [
      [changed({ password: "hunter22" }), /password/],
      [changed({ port: await freePort() }), /ECONNREFUSED/],
    ]) {
      const queue = new BullMqQueue({ url });
      const error = await queue.open().catch((thrown) => thrown);
      expect(error).toMatchObject({ code: "queue_unavailable", message: expect.stringMatching(words) });
      expect(error.message).toContain(name);
      expect(inspect([queue, error], { depth: 5 })).not.toContain(new URL(url).password);
    }
  });

  if (name === "PostgreSQL") {
    test("a connection that breaks while BullMQ checks its schema fails the call, and not the process", async () => {
      const relay = await startRelay(server.url);
      const [queue, inbox] = [await openAt(relay.url), randomUUID()];
      relay.breakAt("migration");
      await expect(queue.post(inbox, "A")).rejects.toThrow();
      relay.breakAt("");
      await queue.post(inbox, "A");
      expect(await queue.take(inbox)).toBe("A");
    });

    test("a URL may have options of its own", async () => {
      const queue = await openAt(`${server.url}?sslmode=disable&options=-c%20work_mem%3D8MB`);
      await queue.post("with options", "A");
      expect(await queue.take("with options")).toBe("A");
    });
  }
});
