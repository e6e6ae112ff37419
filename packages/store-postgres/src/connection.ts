import type {
  AgendaRow,
  EventRange,
  Page,
  RunHead,
  StoreConnection,
  StoredDocument,
  StoredEvent,
  StoredLease,
  StoredRun,
} from "@fredica/core";
import {
  type KeyedRun,
  listRunsQuery,
  type RunListQuery,
  type SqlDialect,
  toLease,
  toPage,
  topicRange,
  withoutKey,
} from "@fredica/store-sql";
import type { Call } from "./calls";
import type { ChangeFeed } from "./change-feed";
import type { Database } from "./database";
import { storedCollection } from "./document-locks";
import type { Queries } from "./queries";
import { Reader } from "./reader";
import { Transaction } from "./transaction";

const NO_LIMIT = Number.MAX_SAFE_INTEGER;

export class PostgresConnection implements StoreConnection {
  private readonly reader: Reader;

  constructor(
    private readonly database: Database,
    private readonly feed: ChangeFeed,
    private readonly dialect: SqlDialect,
    private readonly queries: Queries,
  ) {
    this.reader = new Reader(database);
  }

  transact(...[known, decide, contested]: Parameters<StoreConnection["transact"]>): Promise<boolean[]> {
    return this.database.session(async (send) => {
      const transaction = new Transaction(this.queries, send, this.database.beginWrite);
      const accepted = await transaction.commit(decide(...(await transaction.lock(known, contested))));
      if (accepted.includes(true)) this.feed.announce();
      return accepted;
    });
  }

  async readRun(id: string, range: EventRange = {}): Promise<{ run: StoredRun; events: StoredEvent[] } | undefined> {
    const { readRun, readEvents, readLightEvents } = this.queries;
    const { after = 0, limit = NO_LIMIT, bytes = NO_LIMIT, light } = range;
    const [[run], events] = await this.reader.read(
      readRun(id),
      (light ? readLightEvents : readEvents)(id, after, id, limit, bytes),
    );
    return run && { run: withoutKey(run), events };
  }

  async readRunHeads(ids: readonly string[]): Promise<RunHead[]> {
    return (await this.read(this.queries.readHeads(ids))).map(withoutKey);
  }

  async listRuns(query: RunListQuery): Promise<Page<StoredRun>> {
    const { sql, parameters } = listRunsQuery(this.dialect, query);
    return toPage(await this.database.query<KeyedRun>({ text: sql, values: [...parameters] }), query.limit);
  }

  readAgenda(topic: string, limit: number): Promise<AgendaRow[]> {
    return this.read(this.queries.readAgenda(topic, limit));
  }

  async listTopics(prefix: string): Promise<string[]> {
    return (await this.read(this.queries.listTopics(...topicRange(prefix)))).map(({ topic }) => topic);
  }

  async readDocument(collection: string, id: string): Promise<StoredDocument | undefined> {
    const [document] = await this.read(this.queries.readDocument(storedCollection(collection), id));
    return document && { ...document, collection };
  }

  async listDocuments(collection: string, after: string, limit: number, bytes = NO_LIMIT): Promise<StoredDocument[]> {
    const documents = await this.read(this.queries.listDocuments(storedCollection(collection), after, limit, bytes));
    return documents.map((document) => ({ ...document, collection }));
  }

  async acquireLease(durationMs: number, body: string): Promise<number> {
    const [lease] = await this.database.write(this.queries.insertLease(durationMs, body));
    return lease?.id as number;
  }

  async renewLease(id: number, durationMs: number): Promise<boolean> {
    return (await this.database.write(this.queries.renewLease(durationMs, id))).length > 0;
  }

  async releaseLease(id: number): Promise<void> {
    await this.database.write(this.queries.deleteLease(id));
  }

  async revokeExpiredLeases(): Promise<void> {
    await this.database.write(this.queries.deleteExpiredLeases(0));
  }

  async listLeases(): Promise<StoredLease[]> {
    return (await this.read(this.queries.listLeases(0))).map(toLease);
  }

  broadcast(message: string): void {
    this.feed.broadcast(message);
  }

  onBroadcast(listener: (message: string) => void): void {
    this.feed.onMessage = listener;
  }

  async close(): Promise<void> {
    await this.database.endCalls();
    await this.feed.close();
    await this.database.close();
  }

  private async read<Row>(call: Call<Row>): Promise<Row[]> {
    return (await this.reader.read(call))[0];
  }
}
