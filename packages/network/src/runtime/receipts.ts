import { type DocumentChange, FredicaError, fingerprint, quote } from "@fredica/core";
import type { Records, StoredReceipt } from "./records";
import type { Shelf } from "./shelf";

/** Gives the changes that record a write's answer, to be stored in the same transaction as the write. */
export type Receipt<Note> = (note: Note) => DocumentChange[];

/**
 * Makes a write at most once for its `request_id`, and gives the note of the one that was made.
 * `attempt` gives undefined if something changed meanwhile, and is then called again.
 */
export async function writeOnce<Note>(
  receipts: Shelf<StoredReceipt>,
  requestId: string | null | undefined,
  body: unknown,
  attempt: (receipt: Receipt<Note>) => Promise<Note | undefined>,
): Promise<Note> {
  const hash = requestId ? fingerprint(body) : "";
  const receipt: Receipt<Note> = (note) => (requestId ? [receipts.put(requestId, { hash, note, at: Date.now() })] : []);
  const firstAnswer = async (): Promise<Note | undefined> => {
    const first = requestId ? await receipts.get(requestId) : undefined;
    if (!first || first.value.hash === hash) return first?.value.note as Note | undefined;
    const message = `request_id ${quote(first.id)} was used for a different request. Give each request its own.`;
    throw new FredicaError("idempotency_conflict", message, { request_id: first.id });
  };
  // A copy of this request may have got there first, and be the very cause of the failure.
  const unlessAnswered = async (error: unknown): Promise<Note> => (await firstAnswer()) ?? Promise.reject(error);
  for (;;) {
    const note = (await firstAnswer()) ?? (await attempt(receipt).catch(unlessAnswered));
    if (note !== undefined) return note;
  }
}

export async function forgetReceipts(records: Records, tenantId: string | null, latest: number): Promise<void> {
  const receipts = records.receipts(tenantId);
  for await (const page of receipts.pages()) {
    const old = page.filter(({ value }) => value.at <= latest);
    if (old.length > 0) await records.write(old.map(({ id }) => receipts.remove(id)));
  }
}
