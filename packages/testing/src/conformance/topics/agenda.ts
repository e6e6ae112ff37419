import assert from "node:assert/strict";
import type { StoreConnection, Write } from "@fredica/core";
import type { Checks } from "../check";
import { newRun } from "../samples";
import { append, write } from "../writing";

const ranked = (id: string, rank: number, topic = "t"): Write => newRun(id, { agenda: [{ topic, rank }] });

async function idsOn(db: StoreConnection, topic: string, limit = 100): Promise<string[]> {
  return (await db.readAgenda(topic, limit)).map(({ id }) => id);
}

export const agenda: Checks = {
  async "ranks are ordered as numbers, from negative priorities to far-off times"({ db }) {
    const ranks = [-(2 ** 32), -10, -9, 0, 9, 10, 1_800_000_000_001, 1_800_000_000_002, Number.MAX_SAFE_INTEGER];
    const rows = ranks.map((rank, position) => ({ id: `r${9 - position}`, rank, seq: 1 }));
    await write(db, ...rows.toReversed().map(({ id, rank }) => ranked(id, rank)));
    assert.deepEqual(await db.readAgenda("t", 100), rows);
  },

  async "equal ranks are ordered by run id, not by age or by a language's rules"({ db }) {
    for (const id of ["b", "a-c", "10", "ab", "9"]) await write(db, ranked(id, 0));
    assert.deepEqual(await idsOn(db, "t"), ["10", "9", "a-c", "ab", "b"]);
  },

  async "a limit keeps the first entries"({ db }) {
    await write(db, ranked("a", 3), ranked("b", 1), ranked("c", 2));
    assert.deepEqual(await idsOn(db, "t", 2), ["b", "c"]);
  },

  async "topics are matched exactly"({ db }) {
    const topics = ["task:a", "task:A", "task:ab", "task:_", "task:a "];
    await write(db, ...topics.map((topic, position) => ranked(`r${position}`, 0, topic)));
    for (const [position, topic] of topics.entries()) assert.deepEqual(await idsOn(db, topic), [`r${position}`]);
    assert.deepEqual(await idsOn(db, "task:"), []);
  },

  async "topics are listed by their start, for as long as they have entries"({ db }) {
    const topics = ["line:a", "line:a", "line:🌍", "line:", "Line:b", "line", "line;", "l_ne:c", "held:a"];
    await write(db, ...topics.map((topic, position) => ranked(`r${position}`, 0, topic)));
    assert.deepEqual((await db.listTopics("line:")).sort(), ["line:", "line:a", "line:🌍"]);
    assert.deepEqual(await db.listTopics("l_ne:"), ["l_ne:c"]);
    await append(db, "r2", 1, { agenda: [] });
    assert.deepEqual((await db.listTopics("line:")).sort(), ["line:", "line:a"]);
  },

  async "a run may be on a topic at several ranks"({ db }) {
    await write(db, newRun("r", { agenda: [7, 2].map((rank) => ({ topic: "lease", rank })) }));
    assert.deepEqual(
      await db.readAgenda("lease", 10),
      [2, 7].map((rank) => ({ id: "r", rank, seq: 1 })),
    );
  },

  async "a write with no agenda keeps the entries, which show the run's newest seq"({ db }) {
    await write(db, ranked("r", 4));
    await append(db, "r", 1);
    assert.deepEqual(await db.readAgenda("t", 10), [{ id: "r", rank: 4, seq: 2 }]);
  },

  async "a new agenda replaces all of that run's entries, and an empty one clears them"({ db }) {
    const on = (rank: number, ...topics: string[]) => topics.map((topic) => ({ topic, rank }));
    await write(db, newRun("r", { agenda: on(1, "t", "old") }), ranked("other", 2));
    await append(db, "r", 1, { agenda: on(3, "t", "new") });
    const all = () => Promise.all(["old", "t", "new"].map((topic) => idsOn(db, topic)));
    assert.deepEqual(await all(), [[], ["other", "r"], ["r"]]);
    await append(db, "r", 2, { agenda: [] });
    assert.deepEqual(await all(), [[], ["other"], []]);
  },
};
