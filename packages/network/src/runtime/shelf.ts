import type { DocumentChange, DocumentHandle, Documents, Page, PluginDocument } from "@fredica/core";

/** Keeps a page of large messages within reason. */
const PAGE_SIZE = 100;

/** One collection of the engine's documents, with the type of its values. */
export class Shelf<Value> {
  constructor(
    private readonly documents: Documents,
    private readonly collection: string,
  ) {}

  get(id: string): Promise<PluginDocument<Value> | undefined> {
    return this.documents.get(this.collection, id);
  }

  handle(id: string): DocumentHandle {
    return this.documents.handle(this.collection, id);
  }

  page(query: Parameters<Documents["list"]>[1]): Promise<Page<PluginDocument<Value>>> {
    return this.documents.list(this.collection, query);
  }

  /** In the order of their ids, from just after `cursor`. */
  async *pages(cursor: string | null = null): AsyncGenerator<PluginDocument<Value>[]> {
    for (let next = cursor, isFirst = true; isFirst || next !== null; isFirst = false) {
      const { items, next_cursor } = await this.page({ cursor: next, limit: PAGE_SIZE });
      yield items;
      next = next_cursor;
    }
  }

  put(id: string, value: Value, expectedVersion = 0): DocumentChange {
    return { collection: this.collection, id, expected_version: expectedVersion, value };
  }

  remove(id: string, expectedVersion = 1): DocumentChange {
    return { collection: this.collection, id, expected_version: expectedVersion, value: undefined };
  }
}

/** An id that sorts as the number does. */
export function numbered(number: number): string {
  return String(number).padStart(12, "0");
}
