import assert from "node:assert/strict";
import type { StoreConnection } from "@fredica/core";
import { type Checks, eventually, type Open } from "../check";
import { addition, document, events, newRun, range } from "../samples";
import { append, write } from "../writing";

const ROUNDS = 25;

/** Adds one event to each run, as an engine does: numbered on from whatever the news says. */
async function advance(db: StoreConnection, seen: Map<string, number>): Promise<void> {
  let calls = 0;
  const accepted = await db.transact(
    [...seen].map(([id, seq]) => ({ id, seq })),
    (news) => {
      calls++;
      return [...seen].map(([id, known]) => {
        const seq = news.get(id)?.at(-1)?.seq ?? known;
        seen.set(id, seq + 1);
        return addition(id, seq, { agenda: [{ topic: "t", rank: seq + 1 }] });
      });
    },
  );
  assert.equal(calls, 1, "decide must be called once, however long the lock takes");
  assert.ok(accepted.every(Boolean));
}

async function keepAdvancing(db: StoreConnection, ids: string[]): Promise<void> {
  const seen = new Map(ids.map((id) => [id, 1]));
  for (const _ of range(ROUNDS)) await advance(db, seen);
}

/** It stands apart from the other checks, as no connection may have opened the store before it. */
export async function openingTogether(open: Open): Promise<void> {
  const answers = await Promise.all(["a", "b", "c"].map(async (id) => write(await open(), newRun(id))));
  assert.deepEqual(answers, [[true], [true], [true]]);
  assert.equal((await (await open()).listRuns({ limit: 10 })).items.length, 3);
}

export const connections: Checks = {
  async "each sees at once what another has committed"({ db, open }) {
    const other = await open();
    await write(db, newRun("r"));
    for (const seq of range(10, 1)) {
      const [writer, reader] = seq % 2 ? [db, other] : [other, db];
      await append(writer, "r", seq);
      await write(writer, { documents: [document("d", seq)] });
      assert.equal((await reader.readRun("r"))?.run.seq, seq + 1);
      assert.equal((await reader.readRunHeads(["r"]))[0]?.seq, seq + 1);
      assert.equal((await reader.readDocument("things", "d"))?.version, seq);
    }
  },

  async "racing on two runs, locked in opposite orders, loses no event and never deadlocks"({ db, open }) {
    await write(db, newRun("a"), newRun("b"));
    const other = await open();
    await Promise.all([keepAdvancing(db, ["a", "b"]), keepAdvancing(other, ["b", "a"])]);
    for (const id of ["a", "b"]) assert.deepEqual((await db.readRun(id))?.events, events(1 + 2 * ROUNDS));
  },

  async "overlapping calls on one connection are each atomic"({ db }) {
    await write(db, newRun("r"));
    await Promise.all(range(ROUNDS).map(() => advance(db, new Map([["r", 1]]))));
    assert.deepEqual((await db.readRun("r"))?.events, events(1 + ROUNDS));
  },

  async "a read is from one moment, while another connection writes"({ db, open }) {
    await write(db, newRun("a", { progress: "p1" }), newRun("b"));
    const other = await open();
    const read = async (): Promise<void> => {
      for (const _ of range(ROUNDS * 2)) {
        const page = await db.readRun("a");
        assert.deepEqual([page?.events.length, page?.run.progress], [page?.run.seq, `p${page?.run.seq}`]);
        const [a, b] = await db.readRunHeads(["a", "b"]);
        assert.equal(a?.seq, b?.seq, "half a transaction was seen");
        for (const { rank, seq } of await db.readAgenda("t", 10)) assert.equal(rank, seq);
      }
    };
    await Promise.all([keepAdvancing(other, ["a", "b"]), read()]);
  },

  async "of two that write the same version of a document, one wins"({ db, open }) {
    const rivals = [db, await open()];
    for (const version of range(10, 1)) {
      const answers = await Promise.all(
        rivals.map((rival, who) =>
          write(rival, { ...newRun(`r${version}-${who}`), documents: [document("d", version, `${who}`)] }),
        ),
      );
      assert.deepEqual(answers.flat().toSorted(), [false, true]);
      const winner = answers.flat().indexOf(true);
      assert.deepEqual(await db.readDocument("things", "d"), document("d", version, `${winner}`));
      assert.equal(await db.readRun(`r${version}-${1 - winner}`), undefined);
    }
  },

  async "of two that make the same run, one wins"({ db, open }) {
    const rivals = [db, await open()];
    for (const id of range(10).map(String)) {
      const answers = await Promise.all(rivals.map((rival, who) => write(rival, newRun(id, { progress: `${who}` }))));
      assert.deepEqual(answers.flat().toSorted(), [false, true]);
      assert.equal((await db.readRun(id))?.run.progress, `${answers.flat().indexOf(true)}`);
    }
  },

  async "onChange follows each kind of commit by another connection"({ db, open }) {
    const haveHeard = new Set<string>();
    for (const listener of ["first", "second"]) await open(() => haveHeard.add(listener));
    const commits = {
      "a new run": () => write(db, newRun("r")),
      "an addition": () => append(db, "r", 1),
      "a document": () => write(db, { documents: [document("d")] }),
      "a deletion": () => write(db, { deleteRun: "r" }),
    };
    for (const [what, commit] of Object.entries(commits)) {
      haveHeard.clear();
      await commit();
      await eventually(`onChange after ${what}`, () => haveHeard.size === 2);
    }
  },

  async "the last onChange of a burst comes when the last commit can be read"({ db, open }) {
    await write(db, newRun("r"));
    let latest = 0;
    const reads: Promise<unknown>[] = [];
    // Undefined until it is open and once the check is over, so that no read is begun outside of that.
    let listener: StoreConnection | undefined;
    listener = await open(() => {
      const read = listener?.readRunHeads(["r"]).then(([head]) => (latest = Math.max(latest, head?.seq ?? 0)));
      if (read) reads.push(read);
    });
    await keepAdvancing(db, ["r"]);
    await eventually("onChange after the last commit", () => latest === 1 + ROUNDS);
    listener = undefined;
    await Promise.all(reads);
  },

  async "closing one leaves the others working and listening"({ db, open }) {
    let isHeard = false;
    const other = await open(() => (isHeard = true));
    await db.close();
    await write(await open(), newRun("r"));
    await eventually("onChange", () => isHeard);
    await append(other, "r", 1);
  },
};
