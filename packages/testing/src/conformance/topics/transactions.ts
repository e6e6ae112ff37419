import assert from "node:assert/strict";
import type { RunCursor, RunNews, StoreConnection } from "@fredica/core";
import type { Checks } from "../check";
import { addition, document, events, newRun, ORIGIN } from "../samples";
import { append, write } from "../writing";

async function newsFor(db: StoreConnection, known: RunCursor[]): Promise<object> {
  const calls: RunNews[] = [];
  const accepted = await db.transact(known, (news) => {
    calls.push(news);
    return [];
  });
  assert.deepEqual(accepted, []);
  assert.equal(calls.length, 1, "decide must be called once");
  return Object.fromEntries(calls[0] ?? []);
}

export const transactions: Checks = {
  async "decide is called once, even with no run to lock"({ db }) {
    assert.deepEqual(await newsFor(db, []), {});
  },

  async "news has the newer events in full, null for a run that is gone, and nothing for the rest"({ db, open }) {
    await write(db, newRun("same"), newRun("moved"), newRun("gone"), newRun("unasked"));
    const other = await open();
    await append(other, "moved", 1, { events: events(2, 2) });
    await append(other, "moved", 3);
    await append(other, "unasked", 1);
    await write(other, { deleteRun: "gone" });
    const known = ["same", "moved", "gone", "never"].map((id) => ({ id, seq: 1 }));
    assert.deepEqual(await newsFor(db, known), { moved: events(3, 2), gone: null, never: null });
  },

  async "a write may follow on from the news"({ db, open }) {
    await write(db, newRun("r"));
    await append(await open(), "r", 1);
    await db.transact([{ id: "r", seq: 1 }], (news) => [addition("r", news.get("r")?.at(-1)?.seq ?? 1)]);
    assert.deepEqual((await db.readRun("r"))?.events, events(3));
  },

  async "contested documents may be ignored, or else decide gets their versions in order"({ db }) {
    await write(db, { documents: [document("once"), document("twice")] }, { documents: [document("twice", 2)] });
    const contested = ["twice", "never", "once"].map((id) => ({ collection: "things", id }));
    const given: (readonly number[] | undefined)[] = [];
    const decide: Parameters<StoreConnection["transact"]>[1] = (_, versions) => {
      given.push(versions);
      return [{ documents: [document("twice", 3)] }];
    };
    assert.deepEqual(await db.transact([], decide, contested), [true]);
    assert.deepEqual(given, [given[0] === undefined ? undefined : [2, 0, 1]]);
  },

  async "each write gets its own answer, in order, and a refusal harms no other"({ db }) {
    await write(db, newRun("taken"), newRun("old"));
    const accepted = await db.transact([{ id: "old", seq: 1 }], () => [
      newRun("a"),
      newRun("taken"),
      addition("old", 1),
      { documents: [document("d", 2)] },
      newRun("b"),
    ]);
    assert.deepEqual(accepted, [true, false, true, false, true]);
    const heads = await db.readRunHeads(["a", "b", "old", "taken"]);
    assert.deepEqual(Object.fromEntries(heads.map(({ id, seq }) => [id, seq])), { a: 1, b: 1, old: 2, taken: 1 });
  },

  async "a write with one stale document is left out whole"({ db }) {
    await write(db, { documents: [document("stale")] }, newRun("old"), newRun("doomed"));
    const documents = [document("first"), document("stale", 1, "changed"), document("last")];
    const agenda = [{ topic: "t", rank: 0 }];
    const accepted = await db.transact([{ id: "old", seq: 1 }], () => [
      { ...newRun("new", { agenda }), documents },
      { ...addition("old", 1, { agenda }), documents },
      { deleteRun: "doomed", documents },
    ]);
    assert.deepEqual(accepted, [false, false, false]);
    assert.deepEqual(await db.listDocuments("things", "", 10), [document("stale")]);
    assert.equal(await db.readRun("new"), undefined);
    for (const id of ["old", "doomed"]) {
      const run = { id, ...ORIGIN, seq: 1, status: "pending", progress: "p" };
      assert.deepEqual(await db.readRun(id), { run, events: events(1) });
    }
    assert.deepEqual(await db.readAgenda("t", 10), []);
  },

  async "a write whose new run's id is taken is left out whole"({ db }) {
    await write(db, newRun("r"));
    const before = await db.readRun("r");
    const twin = newRun("r", { events: events(4), progress: "twin", agenda: [{ topic: "t", rank: 0 }] });
    assert.deepEqual(await write(db, { ...twin, documents: [document("d")] }), [false]);
    assert.deepEqual(await db.readRun("r"), before);
    assert.equal(await db.readDocument("things", "d"), undefined);
    assert.deepEqual(await db.readAgenda("t", 10), []);
  },

  async "a write sees the earlier writes of its transaction"({ db }) {
    const claim = { documents: [document("claim")] };
    const accepted = await write(db, { ...newRun("a"), ...claim }, { ...newRun("b"), ...claim }, newRun("a"), {
      documents: [document("claim", 2)],
    });
    assert.deepEqual(accepted, [true, false, false, true]);
    assert.equal(await db.readRun("b"), undefined);
  },

  async "a run that is written and deleted in one transaction leaves no event behind"({ db }) {
    await write(db, newRun("gone", { events: events(3) }), { deleteRun: "gone" }, newRun("next"));
    assert.equal(await db.readRun("gone"), undefined);
    assert.deepEqual((await db.readRun("next"))?.events, events(1));
  },

  async "if decide throws, the call rejects and the runs are unlocked"({ db, open }) {
    await write(db, newRun("r"));
    const failing = db.transact([{ id: "r", seq: 1 }], () => {
      throw new Error("undecided");
    });
    await assert.rejects(failing, /undecided/);
    await append(await open(), "r", 1);
    await append(db, "r", 2);
  },

  async "what was acknowledged is there after every connection has closed"({ db, open }) {
    await write(db, { ...newRun("r", { agenda: [{ topic: "t", rank: 3 }] }), documents: [document("d")] });
    const lease = await db.acquireLease(60_000, "worker");
    await db.close();
    const next = await open();
    assert.deepEqual((await next.readRun("r"))?.events, events(1));
    assert.deepEqual(await next.readAgenda("t", 1), [{ id: "r", rank: 3, seq: 1 }]);
    assert.deepEqual(await next.readDocument("things", "d"), document("d"));
    assert.deepEqual(await next.listLeases(), [{ id: lease, body: "worker", expired: false }]);
  },
};
