import assert from "node:assert/strict";
import { RUN_STATUSES } from "@fredica/core/internal";
import type { Checks } from "../check";
import { document, event, events, newRun, ORIGIN, range } from "../samples";
import { append, write } from "../writing";

export const runs: Checks = {
  async "an unknown run is undefined"({ db }) {
    assert.equal(await db.readRun("nobody"), undefined);
  },

  async "a new run comes back with every field, and no other"({ db }) {
    const origin = { tenant_id: "acme", workflow_def_id: "flow", material_id: "film", header: '{"a":1}' };
    const stored = [event(1, { node: null, detail: null, input: null, output: null }), event(2)];
    assert.deepEqual(await write(db, newRun("r", { origin, events: stored })), [true]);
    const run = { id: "r", ...origin, seq: 2, status: "pending", progress: "p" };
    assert.deepEqual(await db.readRun("r"), { run, events: stored });
  },

  async "an addition changes the events, status and progress, and not the origin"({ db }) {
    await write(db, newRun("r"));
    for (const [position, status] of RUN_STATUSES.entries()) {
      const seq = 1 + position * 2;
      await append(db, "r", seq, { events: events(2, seq + 1), status, progress: status });
      const run = { id: "r", ...ORIGIN, seq: seq + 2, status, progress: status };
      assert.deepEqual(await db.readRun("r"), { run, events: events(seq + 2) });
    }
  },

  async "a range picks events, and the run still gives its last seq"({ db }) {
    await write(db, newRun("before"), newRun("r", { events: events(12) }), newRun("next"));
    const picks = [
      [{ after: 9 }, events(3, 10)],
      [{ limit: 2 }, events(2)],
      [{ after: 8, limit: 3 }, events(3, 9)],
      [{ after: 11, limit: 50 }, events(1, 12)],
      [{ after: 12 }, []],
      [{ after: 1000 }, []],
      [{ after: Number.MAX_SAFE_INTEGER }, []],
      [{ limit: 0 }, []],
    ] as const;
    for (const [wanted, expected] of picks) {
      const page = await db.readRun("r", wanted);
      assert.deepEqual({ wanted, seq: page?.run.seq, events: page?.events }, { wanted, seq: 12, events: expected });
    }
  },

  async "a page ends with the event that reaches its bytes"({ db }) {
    const stored = [1, 2, 3, 4].map((seq) =>
      event(seq, { detail: "d".repeat(100), input: null, output: "o".repeat(900) }),
    );
    await write(db, newRun("r", { events: stored }));
    const picks = [
      [{ bytes: 1 }, [1]],
      [{ bytes: 1000 }, [1]],
      [{ bytes: 1001, after: 1 }, [2, 3]],
      [{ bytes: 3500, limit: 2 }, [1, 2]],
      [{ bytes: 250, light: true }, [1, 2, 3]],
    ] as const;
    for (const [wanted, expected] of picks) {
      const given = (await db.readRun("r", wanted))?.events.map(({ seq }) => seq);
      assert.deepEqual({ wanted, given }, { wanted, given: expected });
    }
    assert.deepEqual((await db.readRun("r", { bytes: 10_000 }))?.events, stored);
  },

  async "a light read leaves out inputs and outputs, and loses nothing"({ db }) {
    await write(db, newRun("r", { events: events(3) }));
    const light = await db.readRun("r", { after: 1, limit: 1, light: true });
    assert.deepEqual(light?.events, [event(2, { input: null, output: null })]);
    assert.deepEqual((await db.readRun("r"))?.events, events(3));
  },

  async "what was read does not change afterwards"({ db }) {
    await write(db, newRun("r"));
    const early = await db.readRun("r");
    await append(db, "r", 1);
    assert.deepEqual([early?.run.seq, early?.run.status, early?.events], [1, "pending", events(1)]);
  },

  async "heads are given for the runs that exist"({ db }) {
    await write(db, newRun("a", { origin: { ...ORIGIN, tenant_id: "acme" } }), newRun("b"), newRun("c"));
    await append(db, "b", 1);
    const heads = await db.readRunHeads(["b", "nobody", "a"]);
    assert.deepEqual(
      heads.toSorted((x, y) => x.seq - y.seq),
      [
        { id: "a", seq: 1, status: "pending", tenant_id: "acme" },
        { id: "b", seq: 2, status: "running", tenant_id: null },
      ],
    );
    assert.deepEqual(await db.readRunHeads([]), []);
  },

  async "heads can be asked for more runs than a query has parameters"({ db }) {
    await write(db, newRun("r69999"));
    assert.equal((await db.readRunHeads(range(70_000).map((number) => `r${number}`))).length, 1);
  },

  async "deleting a run removes its events and agenda, and nothing else"({ db }) {
    const agenda = [{ topic: "t", rank: 0 }];
    await write(db, ...["a", "b", "c"].map((id) => newRun(id, { events: events(3), agenda })));
    assert.deepEqual(await write(db, { deleteRun: "b", documents: [document("receipt")] }), [true]);
    assert.equal(await db.readRun("b"), undefined);
    assert.deepEqual(await db.readRunHeads(["b"]), []);
    assert.deepEqual(
      (await db.readAgenda("t", 10)).map(({ id }) => id),
      ["a", "c"],
    );
    assert.equal((await db.listRuns({ limit: 10 })).items.length, 2);
    assert.deepEqual(await db.readDocument("things", "receipt"), document("receipt"));
    for (const id of ["a", "c"]) assert.deepEqual((await db.readRun(id))?.events, events(3));
  },

  async "a run made after a deletion has nothing of the deleted one"({ db }) {
    await write(db, newRun("r", { events: events(5), agenda: [{ topic: "t", rank: 0 }] }));
    await write(db, { deleteRun: "r" });
    assert.deepEqual(await write(db, newRun("r")), [true]);
    assert.deepEqual((await db.readRun("r"))?.events, events(1));
    assert.deepEqual(await db.readAgenda("t", 10), []);
  },

  async "deleting an unknown run succeeds"({ db }) {
    assert.deepEqual(await write(db, { deleteRun: "nobody" }), [true]);
  },
};
