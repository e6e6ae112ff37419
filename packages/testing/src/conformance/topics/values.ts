import assert from "node:assert/strict";
import type { StoreConnection } from "@fredica/core";
import type { Checks } from "../check";
import { addition, document, event, events, newRun, range } from "../samples";
import { write } from "../writing";

/** What databases and drivers are known to trim, fold, parse or run. */
const AWKWARD_NAMES = [
  " padded ",
  "007",
  "1e3",
  "1.0",
  "null",
  "'; DROP TABLE runs; --",
  '"quoted" \\ back\\slash',
  "%_*? $1 :name {a,b}",
  "__proto__",
  "你好🌍 שלום",
  "\ufeffmark",
  "é",
  "e\u0301",
  "\uffff\ufffd\u2028",
  "🌍".repeat(256),
];
const AWKWARD_TEXTS = [
  ...AWKWARD_NAMES,
  "",
  "a\r\nb\n\t\u0001\u007f",
  '{ "b": 1.0,  "a": 1e400, "b": 12345678901234567890 }',
  '"\\u0000 \\ud800"',
];

/** Stores `id` in every place that takes a name, and `text` in every one that takes text, and reads each back. */
async function roundTrip(db: StoreConnection, id: string, text: string): Promise<void> {
  const origin = { tenant_id: id, workflow_def_id: id, material_id: id, header: text };
  const stored = [event(1, { node: id, detail: text, input: text, output: text })];
  const run = newRun(id, { origin, events: stored, progress: text, agenda: [{ topic: id, rank: 0 }] });
  assert.deepEqual(await write(db, { ...run, documents: [document(id, 1, text, id)] }), [true]);
  const expected = { id, ...origin, seq: 1, status: "pending", progress: text };
  assert.deepEqual(await db.readRun(id), { run: expected, events: stored });
  const filter = { tenant_id: id, workflow_def_id: id, material_id: id };
  assert.deepEqual((await db.listRuns({ ...filter, limit: 5 })).items, [expected]);
  assert.deepEqual(await db.readRunHeads([id]), [{ id, seq: 1, status: "pending", tenant_id: id }]);
  assert.deepEqual(await db.readAgenda(id, 5), [{ id, rank: 0, seq: 1 }]);
  assert.deepEqual(await db.readDocument(id, id), document(id, 1, text, id));
  const lease = await db.acquireLease(60_000, text);
  assert.equal((await db.listLeases()).find((it) => it.id === lease)?.body, text);
}

export const values: Checks = {
  async "awkward text comes back exactly"({ db }) {
    for (const [position, text] of AWKWARD_TEXTS.entries()) await roundTrip(db, `r${position}`, text);
  },

  async "awkward ids, topics and collections come back exactly, and stay apart"({ db }) {
    for (const name of AWKWARD_NAMES) await roundTrip(db, name, "text");
  },

  async "times keep their fractions"({ db }) {
    const stored = [0, 0.001, 1_800_000_000, 1_800_000_000.001, 4_200_000_000.999].map((at, n) => event(n + 1, { at }));
    await write(db, newRun("r", { events: stored }));
    assert.deepEqual((await db.readRun("r"))?.events, stored);
  },

  async "a result and a document of 16 MiB come back exactly"({ db }) {
    const large = "0123456é🌍中".repeat(2 ** 20);
    await write(db, {
      ...newRun("r", { events: [event(1, { output: large })] }),
      documents: [document("d", 1, large)],
    });
    assert.ok((await db.readRun("r"))?.events[0]?.output === large, "the result differs");
    assert.ok((await db.readDocument("things", "d"))?.body === large, "the document differs");
  },

  async "one write may hold 20,000 events, and the news may too"({ db }) {
    await write(db, newRun("r", { events: events(20_000) }));
    assert.deepEqual((await db.readRun("r", { after: 19_998 }))?.events, events(2, 19_999));
    let count: number | undefined;
    await db.transact([{ id: "r", seq: 1 }], (news) => {
      count = news.get("r")?.length;
      return [];
    });
    assert.equal(count, 19_999);
  },

  async "one transaction may hold 1,000 runs"({ db }) {
    const ids = range(1000).map((number) => `r${number}`);
    await write(db, ...ids.map((id) => newRun(id)));
    const known = ids.map((id) => ({ id, seq: 1 }));
    await db.transact(known, () => ids.map((id) => addition(id, 1)));
    assert.equal((await db.readRunHeads(ids)).filter(({ seq }) => seq === 2).length, 1000);
  },
};
