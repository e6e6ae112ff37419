import pg from "pg";
import { type Call, COMMIT, type Send } from "./calls";
import type { Database } from "./database";

/** A larger batch would keep its first callers waiting while other connections are idle. */
const MOST_IN_A_BATCH = 32;

interface Read {
  readonly calls: readonly (Call | undefined)[];
  resolve(answers: never): void;
  reject(error: unknown): void;
}

/** Reads that are asked for together share a transaction, whose own cost is most of a small read's. */
export class Reader {
  private waiting: Read[] = [];

  constructor(private readonly database: Database) {}

  /** The calls see the database at one moment. */
  readonly read: Send = (...calls) =>
    new Promise((resolve, reject) => {
      if (this.waiting.push({ calls, resolve, reject }) === 1) process.nextTick(this.flush);
    });

  private readonly flush = (): void => {
    const { waiting } = this;
    this.waiting = [];
    // Without a pipeline each call is a round trip, and they are better made side by side.
    const size = this.database.isPipelined ? MOST_IN_A_BATCH : 1;
    for (let first = 0; first < waiting.length; first += size) void this.send(waiting.slice(first, first + size));
  };

  private async send(batch: readonly Read[]): Promise<void> {
    const { database } = this;
    try {
      const calls = batch.flatMap((read) => read.calls);
      const [, ...answers] = await database.session((send) => send(database.beginRead, ...calls, COMMIT));
      for (const read of batch) read.resolve(answers.splice(0, read.calls.length) as never);
    } catch (error) {
      // One read that the server refuses must not fail its neighbours.
      if (batch.length > 1 && error instanceof pg.DatabaseError) for (const read of batch) void this.send([read]);
      else for (const read of batch) read.reject(error);
    }
  }
}
