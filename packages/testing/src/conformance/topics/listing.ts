import assert from "node:assert/strict";
import type { RunFilter, StoreConnection } from "@fredica/core";
import { RUN_STATUSES } from "@fredica/core/internal";
import type { Checks } from "../check";
import { newRun, ORIGIN, range } from "../samples";
import { append, write } from "../writing";

/** The ids on each page, from a cursor to the end. */
async function pagesOf(db: StoreConnection, filter: RunFilter, limit: number, from?: string): Promise<string[][]> {
  const { items, next_cursor } = await db.listRuns({ ...filter, limit, cursor: from });
  const ids = items.map(({ id }) => id);
  if (next_cursor === null) return [ids];
  assert.match(next_cursor, /^\d{1,15}$/, "a cursor is a whole number, as text");
  assert.notEqual(next_cursor, from, "the cursor must move on");
  return [ids, ...(await pagesOf(db, filter, limit, next_cursor))];
}

async function makeInTurn(db: StoreConnection, ...ids: string[]): Promise<void> {
  for (const id of ids) await write(db, newRun(id));
}

/** A store that matches with LIKE, or ignores case, finds too many runs for these values. */
function* everyFilter(): Iterable<RunFilter> {
  for (const tenant_id of [undefined, "acme", "%"]) {
    for (const workflow_def_id of [undefined, "f_ow"]) {
      for (const material_id of [undefined, "film"]) {
        for (const status of [undefined, ...RUN_STATUSES]) yield { tenant_id, workflow_def_id, material_id, status };
      }
    }
  }
}

export const listing: Checks = {
  async "an empty store gives one empty page"({ db }) {
    assert.deepEqual(await db.listRuns({ limit: 5 }), { items: [], next_cursor: null });
  },

  async "runs come whole and newest first, however they change later"({ db }) {
    await makeInTurn(db, "a", "b", "c");
    await append(db, "a", 1, { status: "completed" });
    const stored = await Promise.all(["c", "b", "a"].map(async (id) => (await db.readRun(id))?.run));
    assert.deepEqual(await db.listRuns({ limit: 5 }), { items: stored, next_cursor: null });
  },

  async "pages are full, and the last has no cursor"({ db }) {
    await makeInTurn(db, "a", "b", "c", "d");
    assert.deepEqual(await pagesOf(db, {}, 3), [["d", "c", "b"], ["a"]]);
    assert.deepEqual(await pagesOf(db, {}, 2), [
      ["d", "c"],
      ["b", "a"],
    ]);
    assert.deepEqual(await pagesOf(db, {}, 4), [["d", "c", "b", "a"]]);
  },

  async "a cursor holds while runs are added and deleted"({ db }) {
    await makeInTurn(db, "a", "b", "c", "d");
    const { next_cursor } = await db.listRuns({ limit: 2 });
    await write(db, { deleteRun: "c" }, newRun("e"));
    assert.deepEqual(await pagesOf(db, {}, 5, next_cursor ?? undefined), [["b", "a"]]);
  },

  async "every mix of filters gives exactly its runs, across pages"({ db }) {
    const made = range(72).map((number) => ({
      id: `r${number + 100}`,
      tenant_id: [null, "acme", "ACME"][number % 3] ?? null,
      workflow_def_id: number % 2 ? "f_ow" : "flow",
      material_id: number % 5 ? "film" : null,
      status: RUN_STATUSES[(number % 7) % RUN_STATUSES.length] ?? "pending",
    }));
    await write(db, ...made.map(({ id, status, ...of }) => newRun(id, { status, origin: { ...ORIGIN, ...of } })));
    for (const filter of everyFilter()) {
      const wanted = Object.entries(filter).filter(([, value]) => value !== undefined);
      const expected = made
        .filter((run) => wanted.every(([field, value]) => run[field as keyof RunFilter] === value))
        .map(({ id }) => id);
      assert.deepEqual({ filter, ids: (await pagesOf(db, filter, 7)).flat() }, { filter, ids: expected.toReversed() });
    }
  },

  async "the status filter follows a run's changes"({ db }) {
    await makeInTurn(db, "a", "b");
    await append(db, "a", 1, { status: "failed" });
    assert.deepEqual(await pagesOf(db, { status: "pending" }, 5), [["b"]]);
    assert.deepEqual(await pagesOf(db, { status: "failed" }, 5), [["a"]]);
  },
};
