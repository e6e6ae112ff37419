import type { DocumentWrite, StoredDocument } from "@fredica/core";
import { OrderedMap } from "@js-sdsl/ordered-map";

interface Collection {
  readonly byId: Map<string, StoredDocument>;
  readonly inOrder: OrderedMap<Buffer, string>;
}

export class Documents {
  private readonly collections = new Map<string, Collection>();

  read(collection: string, id: string): StoredDocument | undefined {
    return this.collections.get(collection)?.byId.get(id);
  }

  accepts({ collection, id, version }: DocumentWrite): boolean {
    return version === (this.read(collection, id)?.version ?? 0) + 1;
  }

  write({ body, ...place }: DocumentWrite): void {
    if (body === null) this.remove(place.collection, place.id);
    else this.put({ ...place, body });
  }

  private remove(name: string, id: string): void {
    const collection = this.collections.get(name);
    collection?.byId.delete(id);
    collection?.inOrder.eraseElementByKey(Buffer.from(id));
    if (collection?.byId.size === 0) this.collections.delete(name);
  }

  private put(document: StoredDocument): void {
    const collection = this.collections.get(document.collection) ?? {
      byId: new Map(),
      inOrder: new OrderedMap<Buffer, string>([], Buffer.compare),
    };
    this.collections.set(document.collection, collection);
    collection.byId.set(document.id, document);
    collection.inOrder.setElement(Buffer.from(document.id), document.id);
  }

  list(name: string, after: string, limit: number): StoredDocument[] {
    const collection = this.collections.get(name);
    const page: StoredDocument[] = [];
    if (!collection) return page;
    const end = collection.inOrder.end();
    for (
      const at = collection.inOrder.upperBound(Buffer.from(after));
      !at.equals(end) && page.length < limit;
      at.next()
    ) {
      page.push(collection.byId.get(at.pointer[1]) as StoredDocument);
    }
    return page;
  }
}
