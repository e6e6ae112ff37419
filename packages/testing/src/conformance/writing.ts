import assert from "node:assert/strict";
import type { RunWrite, StoreConnection, Write } from "@fredica/core";
import { addition } from "./samples";

/** A transaction that locks no run. It gives whether each write was accepted. */
export function write(db: StoreConnection, ...writes: Write[]): Promise<boolean[]> {
  return db.transact([], () => writes);
}

/** Locks a run whose last event is `seq`, and stores an `addition`, which must be accepted. */
export async function append(db: StoreConnection, id: string, seq: number, fields?: Partial<RunWrite>): Promise<void> {
  assert.deepEqual(await db.transact([{ id, seq }], () => [addition(id, seq, fields)]), [true]);
}
