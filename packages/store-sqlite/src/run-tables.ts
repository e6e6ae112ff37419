import {
  type EventRange,
  hasEnded,
  type Page,
  type RunCursor,
  type RunHead,
  type RunNews,
  type RunStatus,
  type RunWrite,
  type StoredEvent,
  type StoredRun,
} from "@fredica/core";
import { pageOfEvents } from "@fredica/core/internal";
import { type KeyedRun, listRunsQuery, type RunListQuery, toPage, withoutKey } from "@fredica/store-sql";
import type { Database, Statement } from "better-sqlite3";
import { sqlite } from "./dialect";
import { EventRows } from "./event-rows";
import type { Statements } from "./statements";

const NO_LIMIT = -1;
const MOST_REMEMBERED_HEADS = 10_000;

interface Head {
  readonly key: number;
  seq: number;
  status: RunStatus;
}

/** Runs, their events and their agendas. What takes several statements must be called inside a transaction. */
export class RunTables {
  /** Spares each step a read, for as long as no other connection commits. */
  private readonly heads = new Map<string, Head>();
  private readonly events: EventRows;
  /** One for each mix of filters. */
  private readonly lists = new Map<string, Statement>();

  constructor(
    private readonly db: Database,
    private readonly statements: Statements,
  ) {
    this.events = new EventRows(statements);
  }

  /** Another connection has committed, or this one's last transaction failed. */
  forget(): void {
    this.heads.clear();
    this.events.discard();
  }

  /** Ends a transaction's writes. */
  flush(): void {
    this.events.flush();
  }

  newsSince(known: readonly RunCursor[]): RunNews {
    const news = new Map<string, StoredEvent[] | null>();
    for (const { id, seq } of known) {
      const head = this.headOf(id);
      if (!head) news.set(id, null);
      else if (head.seq !== seq) news.set(id, this.statements.readEvents.all(id, seq, id, NO_LIMIT));
    }
    return news;
  }

  /** False if it is a new run, and its id is taken. */
  write({ id, origin, events, status, progress, agenda }: RunWrite): boolean {
    const { insertRun, setStatus, clearAgenda, insertAgenda } = this.statements;
    if (origin) {
      const inserted = insertRun.run(
        id,
        origin.tenant_id,
        origin.workflow_def_id,
        origin.material_id,
        status,
        origin.header,
      );
      if (inserted.changes === 0) return false;
      this.remember(id, { key: Number(inserted.lastInsertRowid), seq: 0, status });
    }
    const head = this.headOf(id) as Head;
    if (head.status !== status) setStatus.run(status, head.key);
    head.status = status;
    head.seq += events.length;
    events.forEach((event) => void this.events.add(head.key, event, event.seq === head.seq ? progress : null));
    if (agenda) {
      if (!origin) clearAgenda.run(id);
      for (const { topic, rank } of agenda) insertAgenda.run(id, topic, rank);
    }
    if (hasEnded(status)) this.heads.delete(id);
    return true;
  }

  delete(id: string): void {
    const key = this.headOf(id)?.key;
    if (key === undefined) return;
    this.events.flush();
    this.statements.deleteRun.run(key);
    this.statements.deleteEvents.run(key, key);
    this.statements.clearAgenda.run(id);
    this.heads.delete(id);
  }

  read(
    id: string,
    { after = 0, limit = NO_LIMIT, bytes, light }: EventRange,
  ): { run: StoredRun; events: StoredEvent[] } | undefined {
    const { readRun, readEvents, readLightEvents } = this.statements;
    const run = readRun.get(id);
    if (!run) return undefined;
    const statement = light ? readLightEvents : readEvents;
    const events =
      bytes === undefined
        ? statement.all(id, after, id, limit)
        : pageOfEvents(statement.iterate(id, after, id, limit), bytes);
    return { run: withoutKey(run), events };
  }

  readHeads(ids: readonly string[]): RunHead[] {
    return ids.flatMap((id) => this.statements.readHead.all(id).map(withoutKey));
  }

  list(query: RunListQuery): Page<StoredRun> {
    const { sql, parameters } = listRunsQuery(sqlite, query);
    const statement = this.lists.get(sql) ?? this.db.prepare(sql);
    this.lists.set(sql, statement);
    return toPage(statement.all(parameters) as KeyedRun[], query.limit);
  }

  private headOf(id: string): Head | undefined {
    const remembered = this.heads.get(id);
    if (remembered) return remembered;
    this.events.flush();
    const row = this.statements.readHead.get(id);
    return row && this.remember(id, { key: row.key, seq: row.seq, status: row.status });
  }

  private remember(id: string, head: Head): Head {
    if (this.heads.size >= MOST_REMEMBERED_HEADS) this.heads.clear();
    this.heads.set(id, head);
    return head;
  }
}
