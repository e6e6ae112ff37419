import { randomUUID } from "node:crypto";
import { whileClosing } from "@fredica/core/internal";
import type pg from "pg";
import { cutOff } from "./cut-off";
import type { Database } from "./database";
import { pack, Unpacker } from "./parcels";
import { Throttle } from "./throttle";

/** However many commits there are, a process announces them, and hears of others', at most this often. */
const GAP_MS = 10;
/** Each announcement reaches every process, so the gap grows with the number that are busy. */
const GAP_MS_PER_PROCESS = 2.5;
/** Covers an announcement that was lost, as when a process died just after its commit. */
const POLL_MS = 2000;
const RECONNECT_MS = 250;
const ANSWER_MS = 10_000;
/** The server keeps every notification until its slowest listener has read it, so it must drop one that is frozen. */
const DEAF_MS = 60_000;
/** Messages past this in one poll's time are dropped, as each is copied to every process. */
const MOST_MESSAGE_CHARACTERS = 1_000_000;

/**
 * Tells the other engines on a schema of commits, and hears of theirs. A NOTIFY inside a transaction would make every
 * commit on the server wait in one line, so it follows on a connection of its own.
 */
export class ChangeFeed {
  onMessage: ((message: string) => void) | undefined = undefined;
  private readonly incoming: Throttle;
  private readonly outgoing: Throttle;
  /** The processes that have announced something since the last poll. */
  private readonly speakers = new Set<string>();
  private gapMs = GAP_MS;
  private client: pg.Client | undefined = undefined;
  private notifying: Promise<unknown> | undefined = undefined;
  private hasCommitted = false;
  private readonly messages: string[] = [];
  private messageCharacters = 0;
  private poll: NodeJS.Timeout | undefined = undefined;
  private retry: NodeJS.Timeout | undefined = undefined;
  private isClosed = false;
  private readonly name = randomUUID();

  constructor(
    private readonly database: Database,
    private readonly channel: string,
    onChange: () => void,
  ) {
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
      this.messageCharacters = 0;
      this.incoming.ask();
    }, POLL_MS);
  }

  announce(): void {
    if (this.isClosed) return;
    this.hasCommitted = true;
    this.outgoing.ask();
  }

  broadcast(message: string): void {
    if (this.isClosed || !this.client || this.messageCharacters + message.length > MOST_MESSAGE_CHARACTERS) return;
    this.messageCharacters += message.length;
    this.messages.push(message);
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
    await whileClosing(sayGoodbye());
  }

  private async connect(): Promise<void> {
    const client = this.database.newClient();
    client.on("error", () => this.lose(client));
    const unpacker = new Unpacker();
    client.on("notification", ({ payload = "" }) => {
      const sender = payload.slice(0, this.name.length);
      this.speakers.add(sender);
      if (sender === this.name || this.isClosed) return;
      if (payload === sender) this.incoming.ask();
      else for (const message of unpacker.add(payload)) this.onMessage?.(message);
    });
    try {
      await client.connect();
      await ask(client, `set tcp_user_timeout = ${DEAF_MS}; listen ${this.channel}`);
    } catch (error) {
      cutOff(client);
      throw error;
    }
    if (this.isClosed) await client.end();
    else this.client = client;
  }

  private async notify(): Promise<void> {
    const { client } = this;
    const hasUnsent = (): boolean => this.hasCommitted || this.messages.length > 0;
    if (!client || !hasUnsent() || this.notifying) return;
    // Messages go first, as a task's last live events come before its result.
    const payloads = this.messages.length > 0 ? pack(this.name, this.messages.splice(0)) : [];
    if (this.hasCommitted) payloads.push(this.name);
    this.hasCommitted = false;
    this.notifying = ask(client, "select pg_notify($1, unnest($2::text[]))", [this.channel, payloads])
      .catch(() => this.lose(client))
      .then(() => {
        this.notifying = undefined;
        if (hasUnsent() && !this.isClosed) this.outgoing.ask();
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

function ask(client: pg.Client, text: string, values?: unknown[]): Promise<unknown> {
  return client.query({ text, values, query_timeout: ANSWER_MS } as pg.QueryConfig);
}
