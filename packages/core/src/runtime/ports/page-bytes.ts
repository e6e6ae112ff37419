// What a store's `bytes` allows of a page. Each takes no more from its source than it gives.

import type { StoredDocument, StoredEvent } from "./store";

export function pageOfEvents(events: Iterable<StoredEvent>, bytes: number): StoredEvent[] {
  return takeUpTo(events, bytes, (it) => (it.detail?.length ?? 0) + (it.input?.length ?? 0) + (it.output?.length ?? 0));
}

export function pageOfDocuments(documents: Iterable<StoredDocument>, bytes = Infinity): StoredDocument[] {
  return takeUpTo(documents, bytes, ({ body }) => body.length);
}

function takeUpTo<Item>(items: Iterable<Item>, bytes: number, sizeOf: (item: Item) => number): Item[] {
  const page: Item[] = [];
  let room = bytes;
  for (const item of items) {
    page.push(item);
    room -= sizeOf(item);
    if (room <= 0) break;
  }
  return page;
}
