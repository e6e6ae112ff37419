import type { DocumentWrite } from "@fredica/core";
import { type Call, digest } from "./calls";
import { inParts, toColumns } from "./columns";
import type { DocumentRow, Queries } from "./queries";

/** An index entry may have about 2,700 bytes, which a document's collection and id must share. */
const LONGEST_COLLECTION_BYTES = 500;

export function storedCollection(name: string): string {
  return Buffer.byteLength(name) > LONGEST_COLLECTION_BYTES ? `#${digest(name)}` : name;
}

const placeOf = (collection: string, id: string): string => `${collection}\0${id}`;

/** The documents that a transaction's writes name, and what they are to become. */
export class DocumentLocks {
  private readonly places = new Map<string, [collection: string, id: string]>();
  private readonly versions = new Map<string, number>();
  private readonly changes = new Map<string, DocumentRow>();

  constructor(
    private readonly queries: Queries,
    documents: readonly DocumentWrite[],
  ) {
    for (const { collection, id } of documents) {
      const stored = storedCollection(collection);
      this.places.set(placeOf(stored, id), [stored, id]);
    }
  }

  lock(): ReturnType<Queries["lockDocuments"]> | undefined {
    return this.places.size > 0 ? this.queries.lockDocuments(...toColumns([...this.places.values()], 2)) : undefined;
  }

  /** Takes the answer to `lock`. */
  locked(rows: readonly { collection: string; id: string; version: number }[]): void {
    for (const { collection, id, version } of rows) {
      this.versions.set(placeOf(collection, id), version);
      if (version === 0) this.changes.set(placeOf(collection, id), [collection, id, 0, null]);
    }
  }

  accepts({ collection, id, version }: DocumentWrite): boolean {
    return this.versions.get(placeOf(storedCollection(collection), id)) === version - 1;
  }

  write({ collection, id, version, body }: DocumentWrite): void {
    const stored = storedCollection(collection);
    this.versions.set(placeOf(stored, id), body === null ? 0 : version);
    this.changes.set(placeOf(stored, id), [stored, id, version, body]);
  }

  calls(): Call[] {
    return inParts([...this.changes.values()]).map((rows) => this.queries.writeDocuments(...toColumns(rows, 4)));
  }
}
