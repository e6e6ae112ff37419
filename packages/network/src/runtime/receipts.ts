import type { DocumentChange } from "@fredica/core";
import { fingerprint, writeOnce } from "@fredica/core/internal";
import type { Records, StoredReceipt } from "./records";
import type { Shelf } from "./shelf";

/** Gives the changes that record a write's answer, to be stored in the same transaction as the write. */
export type Receipt<Note> = (note: Note) => DocumentChange[];

/** `writeOnce` with its receipts on a shelf. It gives the note of the write that was made. */
export function writeNoted<Note>(
  receipts: Shelf<StoredReceipt>,
  requestId: string | null | undefined,
  body: unknown,
  attempt: (receipt: Receipt<Note>) => Promise<Note | undefined>,
): Promise<Note> {
  if (!requestId) return writeOnce(() => attempt(() => []), undefined);
  const hash = fingerprint(body);
  return writeOnce(() => attempt((note) => [receipts.put(requestId, { hash, note, at: Date.now() })]), {
    requestId,
    find: () => receipts.get(requestId),
    matches: ({ value }) => value.hash === hash,
    replay: ({ value }) => value.note as Note,
  });
}

export async function forgetReceipts(records: Records, tenantId: string | null, latest: number): Promise<void> {
  const receipts = records.receipts(tenantId);
  for await (const page of receipts.pages()) {
    const old = page.filter(({ value }) => value.at <= latest);
    if (old.length > 0) await records.write(old.map(({ id }) => receipts.remove(id)));
  }
}
