import type { Store, StoreConnection, StoredLease, Write } from "@fredica/core";
import { pageOfDocuments } from "@fredica/core/internal";
import { EventEmitter } from "eventemitter3";
import { Documents } from "./documents";
import { Runs } from "./runs";

export interface MemoryStoreOptions {
  /** The clock that leases go by, in Unix milliseconds. Default `Date.now`. */
  now?: () => number;
}

/** Keeps everything in this process, for as long as the object lives. Several engines may share one, in turn or at once. */
export class MemoryStore implements Store {
  private readonly runs = new Runs();
  private readonly documents = new Documents();
  private readonly leases = new Map<number, { body: string; expiresAt: number }>();
  private readonly commits = new EventEmitter<{ commit: [writer: unknown] }>();
  private readonly now: () => number;
  private lastLease = 0;

  constructor({ now = () => Date.now() }: MemoryStoreOptions = {}) {
    this.now = now;
  }

  async open(onChange: () => void): Promise<StoreConnection> {
    const { runs, documents, leases, commits, now } = this;
    const hear = (writer: unknown): void => {
      if (writer !== hear) onChange();
    };
    commits.on("commit", hear);
    return {
      transact: async (known, decide) => {
        const accepted = decide(runs.newsSince(known)).map((write) => this.write(write));
        if (accepted.includes(true)) commits.emit("commit", hear);
        return accepted;
      },
      readRun: async (id, range) => runs.read(id, range),
      readRunHeads: async (ids) => runs.heads(ids),
      listRuns: async (query) => runs.list(query),
      readAgenda: async (topic, limit) => runs.agenda(topic, limit),
      listTopics: async (prefix) => runs.topicsStartingWith(prefix),
      readDocument: async (collection, id) => documents.read(collection, id),
      listDocuments: async (collection, after, limit, bytes) =>
        pageOfDocuments(documents.list(collection, after, limit), bytes),
      acquireLease: async (durationMs, body) => {
        leases.set(++this.lastLease, { body, expiresAt: now() + durationMs });
        return this.lastLease;
      },
      renewLease: async (id, durationMs) => {
        const lease = leases.get(id);
        if (lease) lease.expiresAt = now() + durationMs;
        return lease !== undefined;
      },
      releaseLease: async (id) => void leases.delete(id),
      revokeExpiredLeases: async () => {
        for (const { id, expired } of this.listLeases()) if (expired) leases.delete(id);
      },
      listLeases: async () => this.listLeases(),
      close: async () => void commits.off("commit", hear),
    };
  }

  private write({ documents, run, deleteRun }: Write): boolean {
    if (documents && !documents.every((document) => this.documents.accepts(document))) return false;
    if (run?.origin && this.runs.has(run.id)) return false;
    if (documents) for (const document of documents) this.documents.write(document);
    if (run) this.runs.write(run);
    if (deleteRun !== undefined) this.runs.delete(deleteRun);
    return true;
  }

  private listLeases(): StoredLease[] {
    return [...this.leases].map(([id, { body, expiresAt }]) => ({ id, body, expired: expiresAt <= this.now() }));
  }
}
