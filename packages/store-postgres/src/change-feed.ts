import { randomUUID } from "node:crypto";
import { whileClosing } from "@fredica/core/internal";
import type pg from "pg";
import { ask, cutOff } from "./clients";
import { CommitPoller } from "./commit-poller";
import type { Database } from "./database";
import { pack, Unpacker } from "./parcels";
import { hearsWhileIdle } from "./pooler";
import { Throttle } from "./throttle";

/** However many commits there are, a process announces them, and hears of others', at most this often. */
const GAP_MS = 10;
/** Each announcement reaches every process, so the gap grows with the number that are busy. */
const GAP_MS_PER_PROCESS = 2.5;
/** Covers an announcement that was lost, as when a process died just after its commit. */
const POLL_MS = 2000;
const RECONNECT_MS = 250;
/** The server keeps every notification until its slowest listener has read it, so it must drop one that is frozen. */
const DEAF_MS = 60_000;
const NOTIFY = "select pg_notify($1, unnest($2::text[]))";
/** Messages past this in one poll's time are dropped, as each is copied to every process. */
const MOST_MESSAGE_CHARACTERS = 1_000_000;

/**
 * Tells the other engines on a schema of commits, and hears of theirs. A NOTIFY inside a transaction would make every
 * commit on the server wait in one line, so it follows on a connection of its own. Behind a pooler in
 * transaction mode nothing can listen, so it polls for commits there, and hears no messages.
 */
export class ChangeFeed {
  onMessage: ((message: string) => void) | undefined = undefined;
  private readonly incoming: Throttle;
  private readonly outgoing: Throttle;
  /** The processes that have announced something since the last poll. */
  private readonly speakers = new Set<string>();
  private gapMs = GAP_MS;
  private client: pg.Client | undefined = undefined;
  private poller: CommitPoller | undefined = undefined;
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

  async start({ mayBePooled }: { mayBePooled: boolean }): Promise<void> {
    if (mayBePooled) {
      this.poller = new CommitPoller(this.database, this.incoming.ask);
      await this.poller.look();
      void this.listenIfPossible();
    } else await this.connect();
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
    const hasRoom = this.messageCharacters + message.length <= MOST_MESSAGE_CHARACTERS;
    if (this.isClosed || !this.canNotify || !hasRoom) return;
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
    this.poller?.stop();
    const sayGoodbye = async (): Promise<void> => {
      await this.notifying;
      await this.notify();
      await this.client?.end();
    };
    await whileClosing(sayGoodbye());
  }

  private get canNotify(): boolean {
    return this.client !== undefined || this.poller !== undefined;
  }

  /** A pooler in session mode, or a plain proxy, is as good as the server itself. */
  private async listenIfPossible(): Promise<void> {
    try {
      if (!(await hearsWhileIdle(this.database)) || this.isClosed) return;
      this.database.mayPrepare = true;
      await this.connect();
      this.poller?.stop();
      this.poller = undefined;
      this.catchUp();
    } catch {
      if (!this.isClosed) this.retry = setTimeout(() => void this.listenIfPossible(), POLL_MS);
    }
  }

  private async connect(): Promise<void> {
    const client = this.database.newClient();
    // An error may come together with the answer to LISTEN, before this client is the current one.
    client.on("error", () => this.lose(client)).on("end", () => this.lose(client));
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
      if (this.database.hasTcpTimeout) await ask(client, `set tcp_user_timeout = ${DEAF_MS}`);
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
    const hasUnsent = (): boolean => this.hasCommitted || this.messages.length > 0;
    if (!this.canNotify || !hasUnsent() || this.notifying) return;
    // Messages go first, as a task's last live events come before its result.
    const payloads = this.messages.length > 0 ? pack(this.name, this.messages.splice(0)) : [];
    if (this.hasCommitted) payloads.push(this.name);
    this.hasCommitted = false;
    const values = [this.channel, payloads];
    this.notifying = (client ? ask(client, NOTIFY, values) : this.database.query({ text: NOTIFY, values }))
      .catch(() => client && this.lose(client))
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
    this.retry = setTimeout(() => this.connect().then(this.catchUp, () => this.reconnectLater()), RECONNECT_MS);
  }

  private readonly catchUp = (): void => {
    if (this.isClosed) return;
    this.incoming.ask();
    this.announce();
  };
}
