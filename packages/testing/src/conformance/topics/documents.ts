import assert from "node:assert/strict";
import type { Checks } from "../check";
import { document } from "../samples";
import { write } from "../writing";

// In UTF-16, as JavaScript sorts, the emoji would come before U+FF5E.
const IN_BYTE_ORDER = [" a", "10", "9", "B", "_", "a", "a ", "a-c", "ab", "e\u0301", "z", "é", "中", "\uff5e", "🌍"];

export const documents: Checks = {
  async "an unknown document is undefined, and an unknown collection is empty"({ db }) {
    assert.equal(await db.readDocument("things", "d"), undefined);
    assert.deepEqual(await db.listDocuments("things", "", 10), []);
  },

  async "only the next version is accepted"({ db }) {
    const accepts = async (version: number, body?: string): Promise<boolean | undefined> =>
      (await write(db, { documents: [document("d", version, body)] }))[0];
    assert.equal(await accepts(2), false);
    for (const version of [1, 2, 3]) {
      assert.equal(await accepts(version), true);
      for (const wrong of [1, version, version + 2]) assert.equal(await accepts(wrong, "wrong"), false);
      assert.deepEqual(await db.readDocument("things", "d"), document("d", version));
    }
    assert.deepEqual(await db.listDocuments("things", "", 10), [document("d", 3)]);
  },

  async "a null body removes a document that is at the version before, and its id starts again"({ db }) {
    const removal = (version: number) => ({ documents: [{ ...document("d", version), body: null }] });
    await write(db, { documents: [document("d"), document("other")] });
    assert.deepEqual(await write(db, removal(1), removal(3)), [false, false]);
    assert.deepEqual(await write(db, removal(2), removal(2), { documents: [document("d", 3)] }), [true, false, false]);
    assert.equal(await db.readDocument("things", "d"), undefined);
    assert.deepEqual(await db.listDocuments("things", "", 10), [document("other")]);
    assert.deepEqual(await write(db, removal(1), { documents: [document("d")] }), [true, true]);
    assert.deepEqual(await db.readDocument("things", "d"), document("d"));
  },

  async "collections are apart, however their names and ids line up"({ db }) {
    const places = [
      ["a", "b/c"],
      ["a/b", "c"],
      ["A", "b/c"],
      ["ab", "/c"],
      ["_", "b/c"],
    ] as const;
    const stored = places.map(([collection, id]) => document(id, 1, `in ${collection}`, collection));
    assert.deepEqual(await write(db, { documents: stored }), [true]);
    for (const each of stored) {
      assert.deepEqual(await db.readDocument(each.collection, each.id), each);
      assert.deepEqual(await db.listDocuments(each.collection, "", 10), [each]);
    }
  },

  async "a list is in the order of UTF-8 bytes"({ db }) {
    await write(db, { documents: IN_BYTE_ORDER.toReversed().map((id) => document(id)) });
    assert.deepEqual(
      await db.listDocuments("things", "", 100),
      IN_BYTE_ORDER.map((id) => document(id)),
    );
  },

  async "a page ends with the document that reaches its bytes"({ db }) {
    await write(db, { documents: ["a", "b", "c"].map((id) => document(id, 1, "x".repeat(100))) });
    const idsWithin = async (bytes: number): Promise<string> =>
      (await db.listDocuments("things", "", 10, bytes)).map(({ id }) => id).join("");
    assert.deepEqual(await Promise.all([1, 100, 101, 1000].map(idsWithin)), ["a", "a", "ab", "abc"]);
  },

  async "a page starts after the given id, which need not exist"({ db }) {
    await write(db, { documents: IN_BYTE_ORDER.map((id) => document(id)) });
    const after = async (id: string): Promise<string[]> => (await db.listDocuments("things", id, 2)).map((it) => it.id);
    for (const [position, id] of IN_BYTE_ORDER.entries()) {
      assert.deepEqual(await after(id), IN_BYTE_ORDER.slice(position + 1, position + 3));
    }
    assert.deepEqual(await after("y"), ["z", "é"]);
  },
};
