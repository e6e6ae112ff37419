import type { RunStatus } from "../../model/run";
import type { AgendaEntry } from "../../scheduler/topics";

/**
 * Where state lives. A store holds no workflow rules: it keeps runs as numbered events, an index of what runs are
 * waiting for, versioned documents, and leases. Text is well-formed Unicode with no NUL, and must come back exactly
 * as it was given.
 */
export interface Store {
  /**
   * Connects one engine, and migrates the schema if need be. `onChange` must be called soon after any other connection
   * commits a transaction. Extra calls are harmless.
   */
  open(onChange: () => void): Promise<StoreConnection>;
}

/** Each operation is atomic, and sees all that was committed before it was called, by any connection. */
export interface StoreConnection {
  /**
   * Locks the runs in `known`, and calls `decide` once with what has happened to them since: for each run with newer
   * events those events, and null for each that no longer exists. Then it stores the writes and unlocks.
   *
   * A write whose document is not at the version before, or whose new run's id is taken, is left out whole and gives
   * false. The rest are durable when the promise resolves. Each write sees those before it. If `decide` throws, the call
   * rejects with nothing stored. If it rejects for another reason, either all were stored or none.
   *
   * `contested` is a hint that a store may ignore. Transactions that name the same document in it take turns, and
   * `decide` is given each one's version, or 0, so that it need not make a write that would be left out.
   */
  transact(
    known: readonly RunCursor[],
    decide: (news: RunNews, versions?: readonly number[]) => readonly Write[],
    contested?: readonly Pick<StoredDocument, "collection" | "id">[],
  ): Promise<boolean[]>;

  /** A run with its events, from one moment in time. */
  readRun(id: string, range?: EventRange): Promise<{ run: StoredRun; events: StoredEvent[] } | undefined>;
  /** Those of the runs that exist, in any order. */
  readRunHeads(ids: readonly string[]): Promise<RunHead[]>;
  /** Newest first. A cursor is a whole number, as text. */
  listRuns(query: RunFilter & { cursor?: string | undefined; limit: number }): Promise<Page<StoredRun>>;
  /** The first entries of a topic, by rank and then by run id. */
  readAgenda(topic: string, limit: number): Promise<AgendaRow[]>;
  /** The topics that start with `prefix` and have an entry, each once, in any order. */
  listTopics(prefix: string): Promise<string[]>;

  readDocument(collection: string, id: string): Promise<StoredDocument | undefined>;
  /** In the order of their ids' UTF-8 bytes, starting after `after`. `bytes` counts bodies, as `EventRange`'s does events. */
  listDocuments(collection: string, after: string, limit: number, bytes?: number): Promise<StoredDocument[]>;

  /** Gives a positive id that has never been used. Expiry goes by the store's clock. */
  acquireLease(durationMs: number, body: string): Promise<number>;
  /** False if the lease was released or revoked. One that has only expired is renewed. */
  renewLease(id: number, durationMs: number): Promise<boolean>;
  releaseLease(id: number): Promise<void>;
  revokeExpiredLeases(): Promise<void>;
  listLeases(): Promise<StoredLease[]>;

  /** Optional, with `onBroadcast`: passes a message to the other connections, in order or not at all, and never throws. */
  broadcast?(message: string): void;
  onBroadcast?(listener: (message: string) => void): void;

  close(): Promise<void>;
}

export interface Page<Item> {
  items: Item[];
  /** Null on the last page. */
  next_cursor: string | null;
}

export interface RunCursor {
  readonly id: string;
  /** The number of the last event. */
  readonly seq: number;
}

export type RunNews = ReadonlyMap<string, readonly StoredEvent[] | null>;

export interface StoredEvent {
  readonly seq: number;
  readonly type: string;
  readonly at: number;
  readonly node: string | null;
  readonly detail: string | null;
  /** `input` and `output` may be large. */
  readonly input: string | null;
  readonly output: string | null;
}

export interface EventRange {
  readonly after?: number;
  readonly limit?: number;
  /**
   * Ends the page with the event that brings its `detail`, `input` and `output` to this many bytes or characters, so that
   * it holds at least one. The store should not read the rest into memory.
   */
  readonly bytes?: number;
  /** Gives null for each `input` and `output`. */
  readonly light?: boolean;
}

/** The part of a stored run that never changes. */
export interface RunOrigin {
  readonly tenant_id: string | null;
  readonly workflow_def_id: string;
  readonly material_id: string | null;
  readonly header: string;
}

export interface RunHead extends RunCursor {
  readonly tenant_id: string | null;
  readonly status: RunStatus;
}

export interface StoredRun extends RunHead, RunOrigin {
  readonly progress: string;
}

export interface RunFilter {
  readonly tenant_id?: string | undefined;
  readonly workflow_def_id?: string | undefined;
  readonly material_id?: string | undefined;
  readonly status?: RunStatus | undefined;
}

export interface AgendaRow extends RunCursor {
  readonly rank: number;
}

export interface StoredDocument {
  readonly collection: string;
  readonly id: string;
  /** 1 for a new document, and one more with each write. */
  readonly version: number;
  readonly body: string;
}

/** With a null body it removes the document, if that is at the version before. Its id can then start again at 1. */
export interface DocumentWrite extends Omit<StoredDocument, "body"> {
  readonly body: string | null;
}

export interface StoredLease {
  readonly id: number;
  readonly body: string;
  readonly expired: boolean;
}

/** Stored whole or not at all. */
export interface Write {
  readonly documents?: readonly DocumentWrite[] | undefined;
  readonly run?: RunWrite | undefined;
  /** The id of a run to remove, with its events and agenda. It need not exist. */
  readonly deleteRun?: string | undefined;
}

/** Makes a run, or adds to one that the transaction has locked. */
export interface RunWrite {
  readonly id: string;
  /** Present for a new run. */
  readonly origin?: RunOrigin | undefined;
  /** At least one, numbered on from the run's last. */
  readonly events: readonly StoredEvent[];
  readonly status: RunStatus;
  readonly progress: string;
  /** Replaces all the run's entries. Absent if they stay as they are. */
  readonly agenda?: readonly AgendaEntry[] | undefined;
}
