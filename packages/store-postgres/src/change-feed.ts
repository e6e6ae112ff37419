import { randomUUID } from "node:crypto";
import type pg from "pg";
import { atMost, CLOSE_MS, cutOff } from "./closing";
import { type Database, digest } from "./database";

/** However many commits there are, a process announces them, and hears of others', at most this often. */
const GAP_MS = 10;
/** Each announcement reaches every process, so the gap grows with the number that are busy. */
const GAP_MS_PER_PROCESS = 2.5;
/** Covers an announcement that was lost, as when a process died just after its commit. */
const POLL_MS = 2000;
const RECONNECT_MS = 250;
const ANSWER_MS = 10_000;

/** Acts at once if it has been at rest, and otherwise once more when the gap is over. */
class Throttle {
  private isOwed = false;
  private timer: NodeJS.Timeout | undefined = undefined;

  constructor(
    private readonly act: () => void,
    private readonly gapMs: () => number,
  ) {}

  readonly ask = (): void => {
    this.isOwed = this.timer !== undefined;
    if (this.isOwed) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.isOwed) this.ask();
    }, this.gapMs());
    this.act();
  };

  stop(): void {
    clearTimeout(this.timer);
  }
}

/**
 * Tells the other engines on a schema of commits, and hears of theirs. A NOTIFY inside a transaction would make every
 * commit on the server wait in one line, so it follows on a connection of its own.
 */
export class ChangeFeed {
  private readonly channel: string;
  private readonly incoming: Throttle;
  private readonly outgoing: Throttle;
  /** The processes that have announced something since the last poll. */
  private readonly speakers = new Set<string | undefined>();
  private gapMs = GAP_MS;
  private client: pg.Client | undefined = undefined;
  private notifying: Promise<unknown> | undefined = undefined;
  private hasUnsent = false;
  private poll: NodeJS.Timeout | undefined = undefined;
  private retry: NodeJS.Timeout | undefined = undefined;
  private isClosed = false;
  private readonly name = randomUUID();

  constructor(
    private readonly database: Database,
    schema: string,
    onChange: () => void,
  ) {
    this.channel = `fredica_${digest(schema)}`;
    this.incoming = new Throttle(onChange, () => this.gapMs);
    this.outgoing = new Throttle(
      () => void this.notify(),
      () => this.gapMs,
    );
  }

  async start(): Promise<void> {
    await this.connect();
    this.poll = setInterval(() => {
      this.gapMs = Math.max(GAP_MS, GAP_MS_PER_PROCESS * this.speakers.size);
      this.speakers.clear();
      this.incoming.ask();
    }, POLL_MS);
  }

  announce(): void {
    if (this.isClosed) return;
    this.hasUnsent = true;
    this.outgoing.ask();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.poll);
    clearTimeout(this.retry);
    this.incoming.stop();
    this.outgoing.stop();
    const { client } = this;
    if (!client) return;
    const sayGoodbye = async (): Promise<void> => {
      await this.notifying;
      await this.notify();
      await client.end();
    };
    await atMost(CLOSE_MS, sayGoodbye());
    cutOff(client);
  }

  private async connect(): Promise<void> {
    const client = this.database.newClient();
    client.on("error", () => this.lose(client));
    client.on("notification", ({ payload }) => {
      this.speakers.add(payload);
      if (payload !== this.name && !this.isClosed) this.incoming.ask();
    });
    try {
      await client.connect();
      await ask(client, `listen ${this.channel}`);
    } catch (error) {
      cutOff(client);
      throw error;
    }
    if (this.isClosed) await client.end();
    else this.client = client;
  }

  private async notify(): Promise<void> {
    const { client } = this;
    if (!client || !this.hasUnsent || this.notifying) return;
    this.hasUnsent = false;
    this.notifying = ask(client, `notify ${this.channel}, '${this.name}'`)
      .catch(() => this.lose(client))
      .then(() => {
        this.notifying = undefined;
        if (this.hasUnsent) this.announce();
      });
    await this.notifying;
  }

  private lose(client: pg.Client): void {
    if (client !== this.client) return;
    this.client = undefined;
    cutOff(client);
    this.reconnectLater();
  }

  private reconnectLater(): void {
    if (this.isClosed) return;
    const catchUp = (): void => {
      if (this.isClosed) return;
      this.incoming.ask();
      this.announce();
    };
    this.retry = setTimeout(() => this.connect().then(catchUp, () => this.reconnectLater()), RECONNECT_MS);
  }
}

function ask(client: pg.Client, text: string): Promise<unknown> {
  return client.query({ text, query_timeout: ANSWER_MS } as pg.QueryConfig);
}
