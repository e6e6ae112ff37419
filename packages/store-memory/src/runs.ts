import type {
  AgendaEntry,
  AgendaRow,
  EventRange,
  Page,
  RunCursor,
  RunHead,
  RunNews,
  RunOrigin,
  RunStatus,
  RunWrite,
  StoreConnection,
  StoredEvent,
  StoredRun,
} from "@fredica/core";
import { pageOfEvents } from "@fredica/core/internal";
import { OrderedMap } from "@js-sdsl/ordered-map";

interface Entry {
  /** Counts runs in the order that they were made. */
  readonly key: number;
  readonly id: string;
  readonly origin: RunOrigin;
  readonly events: StoredEvent[];
  status: RunStatus;
  progress: string;
  agenda: readonly AgendaEntry[];
}

type Standing = Pick<AgendaRow, "rank" | "id">;

const FILTERS = ["tenant_id", "workflow_def_id", "material_id", "status"] as const;
const byStanding = (a: Standing, b: Standing): number => a.rank - b.rank || Number(a.id > b.id) - Number(a.id < b.id);

function toStoredRun({ id, origin, events, status, progress }: Entry): StoredRun {
  return { id, ...origin, seq: events.length, status, progress };
}

export class Runs {
  private readonly byId = new Map<string, Entry>();
  private readonly newestFirst = new OrderedMap<number, Entry>([], (a, b) => b - a);
  private readonly topics = new Map<string, OrderedMap<Standing, Entry>>();
  private lastKey = 0;

  has(id: string): boolean {
    return this.byId.has(id);
  }

  newsSince(known: readonly RunCursor[]): RunNews {
    const news = new Map<string, StoredEvent[] | null>();
    for (const { id, seq } of known) {
      const events = this.byId.get(id)?.events;
      if (events?.length !== seq) news.set(id, events?.slice(seq) ?? null);
    }
    return news;
  }

  write({ id, origin, events, status, progress, agenda }: RunWrite): void {
    if (origin) {
      const created: Entry = { key: ++this.lastKey, id, origin, events: [], status, progress, agenda: [] };
      this.byId.set(id, created);
      this.newestFirst.setElement(created.key, created);
    }
    const entry = this.byId.get(id) as Entry;
    for (const event of events) entry.events.push(event);
    entry.status = status;
    entry.progress = progress;
    if (agenda) this.setAgenda(entry, agenda);
  }

  delete(id: string): void {
    const entry = this.byId.get(id);
    if (!entry) return;
    this.setAgenda(entry, []);
    this.byId.delete(id);
    this.newestFirst.eraseElementByKey(entry.key);
  }

  read(
    id: string,
    { after = 0, limit, bytes, light }: EventRange = {},
  ): { run: StoredRun; events: StoredEvent[] } | undefined {
    const entry = this.byId.get(id);
    if (!entry) return undefined;
    const events = entry.events.slice(after, limit === undefined ? undefined : after + limit);
    const given = light ? events.map((event) => ({ ...event, input: null, output: null })) : events;
    return { run: toStoredRun(entry), events: bytes === undefined ? given : pageOfEvents(given, bytes) };
  }

  heads(ids: readonly string[]): RunHead[] {
    return ids.flatMap((id) => {
      const entry = this.byId.get(id);
      return entry ? [{ id, seq: entry.events.length, status: entry.status, tenant_id: entry.origin.tenant_id }] : [];
    });
  }

  list(query: Parameters<StoreConnection["listRuns"]>[0]): Page<StoredRun> {
    const items: StoredRun[] = [];
    let lastKey = Number(query.cursor ?? Number.MAX_SAFE_INTEGER);
    const end = this.newestFirst.end();
    for (const at = this.newestFirst.upperBound(lastKey); !at.equals(end); at.next()) {
      const run = toStoredRun(at.pointer[1]);
      if (FILTERS.some((field) => query[field] !== undefined && query[field] !== run[field])) continue;
      if (items.length === query.limit) return { items, next_cursor: String(lastKey) };
      items.push(run);
      lastKey = at.pointer[0];
    }
    return { items, next_cursor: null };
  }

  agenda(topic: string, limit: number): AgendaRow[] {
    const rows: AgendaRow[] = [];
    for (const [{ id, rank }, { events }] of this.topics.get(topic) ?? []) {
      if (rows.push({ id, rank, seq: events.length }) === limit) break;
    }
    return rows;
  }

  topicsStartingWith(prefix: string): string[] {
    return [...this.topics.keys()].filter((topic) => topic.startsWith(prefix));
  }

  private setAgenda(entry: Entry, agenda: readonly AgendaEntry[]): void {
    const { id } = entry;
    for (const { topic, rank } of entry.agenda) this.topics.get(topic)?.eraseElementByKey({ rank, id });
    for (const { topic, rank } of agenda) {
      const line = this.topics.get(topic) ?? new OrderedMap<Standing, Entry>([], byStanding);
      this.topics.set(topic, line);
      line.setElement({ rank, id }, entry);
    }
    for (const { topic } of entry.agenda) if (this.topics.get(topic)?.empty()) this.topics.delete(topic);
    entry.agenda = agenda;
  }
}
