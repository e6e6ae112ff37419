import * as z from "zod";
import { FredicaError } from "../../model/errors";
import { freeze } from "../../model/frozen-json";
import { identifierSchema } from "../../model/nodes/fields";
import { pageFields } from "../../model/page-fields";
import type { EventHub } from "../commit/event-hub";
import { writeOne } from "../ports/guarded-store";
import type { Page, StoredDocument } from "../ports/store";
import { pageOf } from "../records/collections";
import { ownerOf } from "../records/definitions/library";
import { checkRequest, type WriteOptions, writeOptionsSchema } from "../records/request-checks";
import type { DocumentHandle } from "../records/runs/run-codec";
import type { Parts } from "./start";

const placeSchema = z.strictObject({ collection: identifierSchema, id: identifierSchema });
const listSchema = z.strictObject({ ...pageFields, collection: identifierSchema, cursor: identifierSchema.nullish() });
const changesSchema = z.array(
  placeSchema.extend({ expected_version: z.int().nonnegative(), value: z.unknown().optional() }),
);
const VALUE = { subject: "The document", sizeLimit: "resultBytes", invalidCode: "invalid_request" } as const;

export interface PluginDocument<Value> {
  id: string;
  version: number;
  value: Value;
}

export interface DocumentChange {
  collection: string;
  id: string;
  /** 0 for one that does not exist. After a deletion an id's versions start again. */
  expected_version: number;
  /** Any JSON value. Undefined deletes the document. */
  value: unknown;
}

type DocumentParts = Pick<Parts, "settings" | "store" | "receipts">;

const decode = <Value>({ id, version, body }: StoredDocument): PluginDocument<Value> => ({
  id,
  version,
  value: JSON.parse(body),
});

/** `engine.documents`: versioned JSON records, in which a package that builds on the engine keeps its own state. */
export class Documents {
  /** @internal */
  constructor(
    private readonly parts: () => Promise<DocumentParts>,
    private readonly hub: EventHub,
    private readonly tenantId: string | null,
  ) {}

  async get<Value>(collection: string, id: string): Promise<PluginDocument<Value> | undefined> {
    checkRequest(placeSchema, { collection, id }, "documents.get");
    const stored = await (await this.parts()).store.readDocument(this.nameOf(collection), id);
    return stored && decode(stored);
  }

  /** In the order of their ids' UTF-8 bytes. A cursor is the id to start after. */
  async list<Value>(
    collection: string,
    query: { cursor?: string | null | undefined; limit?: number | null | undefined } = {},
  ): Promise<Page<PluginDocument<Value>>> {
    checkRequest(listSchema, { ...query, collection }, "documents.list");
    return pageOf((await this.parts()).store, this.nameOf(collection), "", query, decode<Value>);
  }

  /** Stores all the changes and gives true, or none and false if a document is not at its expected version. */
  async write(changes: readonly DocumentChange[], { ...options }: WriteOptions = {}): Promise<boolean> {
    checkRequest(writeOptionsSchema, options, "documents.write");
    checkRequest(changesSchema, changes, "documents.write");
    if (new Set(changes.map(({ collection, id }) => `${collection}\n${id}`)).size < changes.length) {
      throw new FredicaError("invalid_request", "documents.write: a document is named twice. Give each one change.");
    }
    const { store, settings, receipts } = await this.parts();
    const { limits } = settings.host;
    // A document can hold a run's inputs and its output, and say something about them.
    const roomy = { ...limits, resultBytes: 3 * limits.resultBytes, jsonDepth: limits.jsonDepth + 10 };
    const documents = changes.map(({ collection, id, expected_version, value }) => ({
      collection: this.nameOf(collection),
      id,
      version: expected_version + 1,
      body: value === undefined ? null : freeze(value, VALUE, roomy).text,
    }));
    const isStored = await receipts.write<null, boolean>(this.tenantId, {
      requestId: options.request_id,
      body: ["documents.write", documents],
      replay: () => true,
      attempt: async (receipt) => {
        if (await writeOne(store, { documents: [...documents, ...receipt(null)] })) return true;
        // A write with the same request_id may be what it lost to.
        const { collection, id } = receipt(null)[0] ?? {};
        return collection && (await store.readDocument(collection, id as string)) ? undefined : false;
      },
    });
    if (isStored) this.hub.hintOfDocuments();
    return isStored;
  }

  /** For a start's `keptBy`. The document need not exist. */
  handle(collection: string, id: string): DocumentHandle {
    checkRequest(placeSchema, { collection, id }, "documents.handle");
    return [this.nameOf(collection), id];
  }

  /** Hints that a document may have changed, in any process. Gives a function that removes the listener. */
  onChange(listener: () => unknown): () => void {
    return this.hub.on("documents", () => listener(), null);
  }

  // No name holds a line break, so no two pairs of owner and collection give the same text.
  private nameOf(collection: string): string {
    return `plugins/${ownerOf(this.tenantId)}\n${collection}`;
  }
}
