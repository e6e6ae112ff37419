import * as z from "zod";
import { pageFields } from "../../model/page-fields";
import { type Clock, nextTurn } from "../ports/clock";
import type { DocumentWrite, Page, StoreConnection, StoredDocument } from "../ports/store";
import { DEFAULT_PAGE_SIZE } from "./request-checks";

const PAGE_SIZE = 200;
/** A page of large documents has fewer than it was asked for. */
const PAGE_BYTES = 4 * 1024 * 1024;

/**
 * A document's id in a collection that all tenants share, so that the engine can go through them all. Neither part can
 * hold a line break, so no tenant's ids start with another's.
 */
export function tenantKey(tenantId: string | null, id = ""): string {
  return `${tenantId ?? ""}\n${id}`;
}

export function splitTenantKey(key: string): [tenantId: string | null, id: string] {
  const cut = key.indexOf("\n");
  return [key.slice(0, cut) || null, key.slice(cut + 1)];
}

/** The prefix of what a caller's upkeep covers: a tenant's own documents, and for the host everyone's. */
export function upkeepPrefix(tenantId: string | null): string {
  return tenantId === null ? "" : tenantKey(tenantId);
}

/** The documents whose ids start with `prefix`, in order, from the one after `prefix + after`. */
export async function* documentsIn(
  store: StoreConnection,
  collection: string,
  { prefix = "", after = "", pageSize = PAGE_SIZE }: { prefix?: string; after?: string; pageSize?: number },
): AsyncGenerator<StoredDocument> {
  for (let last = prefix + after; ; ) {
    const page = await store.listDocuments(collection, last, pageSize, PAGE_BYTES);
    for (const document of page) {
      if (!document.id.startsWith(prefix)) return;
      last = document.id;
      yield document;
    }
    const bytes = page.reduce((sum, { body }) => sum + Buffer.byteLength(body), 0);
    if (page.length < pageSize && bytes < PAGE_BYTES) return;
  }
}

export const pageSchema = z.strictObject({
  ...pageFields,
  // It becomes part of a key, where a database cannot take NUL or half a surrogate pair.
  cursor: z
    .string()
    .max(1000)
    .regex(/^[^\0\p{Cs}]*$/u, "must be a page's next_cursor")
    .nullish(),
});
export type PageQuery = z.infer<typeof pageSchema>;

/** One page of the documents under a prefix. `itemOf` gives undefined for one that is not to be listed. */
export async function pageOf<Item>(
  store: StoreConnection,
  collection: string,
  prefix: string,
  { cursor, limit }: PageQuery,
  itemOf: (document: StoredDocument) => Item | undefined,
): Promise<Page<Item>> {
  const size = limit ?? DEFAULT_PAGE_SIZE;
  const items: Item[] = [];
  let last: string | null = null;
  let bytes = 0;
  for await (const document of documentsIn(store, collection, { prefix, after: cursor ?? "", pageSize: size + 1 })) {
    const item = itemOf(document);
    if (item === undefined) continue;
    if (items.length === size || bytes >= PAGE_BYTES) return { items, next_cursor: last };
    items.push(item);
    bytes += document.body.length;
    last = document.id.slice(prefix.length);
  }
  return { items, next_cursor: null };
}

export function removalOf({ collection, id, version }: Omit<StoredDocument, "body">): DocumentWrite {
  return { collection, id, version: version + 1, body: null };
}

/** Removes the documents, or those that `choose` picks from each batch. One that has changed since it was read stays. */
export async function removeAll(
  store: StoreConnection,
  clock: Clock,
  documents: AsyncIterable<StoredDocument>,
  choose: (batch: StoredDocument[]) => StoredDocument[] | Promise<StoredDocument[]> = (batch) => batch,
): Promise<void> {
  for await (const batch of inBatches(documents, PAGE_SIZE)) {
    const writes = (await choose(batch)).map((document) => ({ documents: [removalOf(document)] }));
    if (writes.length > 0) await store.transact([], () => writes);
    await nextTurn(clock);
  }
}

export async function* inBatches<Item>(items: AsyncIterable<Item>, size: number): AsyncGenerator<Item[]> {
  let batch: Item[] = [];
  for await (const item of items) {
    if (batch.push(item) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
