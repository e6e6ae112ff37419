import type { EventEmitter } from "node:events";
import { whileClosing } from "@fredica/core/internal";
import pg from "pg";
import { type Call, COMMIT, type MaybeCalls, type Send } from "./calls";
import { cutOff } from "./clients";
import type { Settings } from "./options";

const CONNECT_TIMEOUT_MS = 10_000;
/** A server that says nothing for this long, on top of a wait for a stalled process, is taken to be gone. */
const SILENCE_MS = 60_000;

/** PostgreSQL's codes for a prepared statement that is missing, and for one that is there already. */
const PREPARED_ELSEWHERE: readonly unknown[] = ["26000", "42P05"];

const { INT4, INT8, FLOAT8 } = pg.types.builtins;
const NUMBER_TYPES: readonly number[] = [INT4, INT8, FLOAT8];
/** pg gives a bigint as text, and the host may have given it other parsers. */
const types = { getTypeParser: (type: number) => (NUMBER_TYPES.includes(type) ? Number : String) };

// A prepared statement keeps its plan, and one made for a table that was small a minute ago reads all of it. Every
// statement here has an index that suits it at any size, so the planner is left no other choice.
const BY_INDEX = {
  plan_cache_mode: "force_generic_plan",
  enable_seqscan: "off",
  enable_bitmapscan: "off",
  enable_sort: "off",
  jit: "off",
};

/** Settings last for one transaction, so nothing is left on a connection that the host also uses. */
function begin(mode: string, settings: Record<string, string | number>): Call {
  const all = Object.entries(settings).map(([name, value]) => `set local ${name} = ${value}`);
  return { text: [`begin isolation level ${mode}`, ...all].join("; ") };
}

const configFor = (url: string | undefined): pg.ClientConfig => ({
  connectionString: url,
  connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  keepAlive: true,
  keepAliveInitialDelayMillis: CONNECT_TIMEOUT_MS,
  fallback_application_name: "fredica",
});

type Work<Result> = (send: Send, client: pg.ClientBase) => Promise<Result>;

interface Server {
  readonly pid: number;
  readonly version: string;
  readonly commitMode: string;
  /** Where `commitMode` was set. */
  readonly source: string;
}

interface Session {
  readonly reject: (error: Error) => void;
  client?: pg.PoolClient | undefined;
  done?: Promise<unknown>;
}

const ignore = (): void => {};

/** Unheard, the loss of a connection would end the process. Its calls fail all the same. */
function ignoreErrors(emitter: EventEmitter): void {
  emitter.off("error", ignore).on("error", ignore);
}

/** The connections of one engine. A broken one is dropped, and the next call makes another. */
export class Database {
  beginWrite = begin("read committed", {});
  beginRead = this.beginWrite;
  hasTcpTimeout = false;
  /** Statements are prepared only once it is known that a connection keeps its session. */
  mayPrepare = false;
  private readonly pool: pg.Pool;
  private readonly sessions = new Set<Session>();
  /** The connections that are the store's own, from before they open until they have ended. */
  private readonly clients = new Set<pg.Client>();
  private readonly timeoutMs: number;

  constructor(private readonly settings: Settings) {
    const { pool, url, maxConnections, stallMs } = settings;
    const { own } = this;
    this.pool =
      (pool as pg.Pool | undefined) ??
      new pg.Pool({
        ...configFor(url),
        max: maxConnections,
        pipeline: true,
        // As the pool's, this limit would also count a wait in line for a free connection.
        connectionTimeoutMillis: 0,
        Client: class extends pg.Client {
          constructor(config?: pg.ClientConfig) {
            super({ ...config, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
            own(this);
          }
        },
      } as pg.PoolConfig);
    ignoreErrors(this.pool);
    // The pool stops listening to a client as it lends it, and an error can come before the borrower's promise resolves.
    this.pool.off("acquire", ignoreErrors).on("acquire", ignoreErrors);
    this.timeoutMs = stallMs + SILENCE_MS;
  }

  /** Fits the settings to the server. Comes before any transaction, and tells whether there is a proxy in between. */
  async meetServer(): Promise<{ isDirect: boolean }> {
    const { stallMs } = this.settings;
    const text = `select pg_backend_pid() as pid, version() as version, setting as "commitMode", source
      from pg_settings where name = 'synchronous_commit'`;
    const { version, commitMode, source, isDirect } = await this.session(async (send, client) => {
      const found = (await send({ text }))[0][0] as Server;
      // A pooler tells each client a process id of its own making.
      return { ...found, isDirect: found.pid === (client as { processID?: number }).processID };
    });
    this.mayPrepare = isDirect;
    // Elsewhere, the server logs "not supported" each time that it is set.
    this.hasTcpTimeout = /linux/i.test(version);
    // The first ends a process that stands still between statements, and the second one that stops reading an answer.
    const limits = {
      idle_in_transaction_session_timeout: stallMs,
      ...(this.hasTcpTimeout && { tcp_user_timeout: stallMs }),
    };
    // A server may answer before its disk has the commit. Only the host's own connection options can choose that for us.
    const durable = commitMode === "off" && source !== "client" && { synchronous_commit: "local" };
    this.beginWrite = begin("read committed", { ...BY_INDEX, ...limits, ...durable });
    this.beginRead = begin("repeatable read read only", { ...BY_INDEX, ...limits });
    return { isDirect };
  }

  get isPipelined(): boolean {
    return (this.pool.options as { pipeline?: boolean }).pipeline === true;
  }

  /** Lends a connection. `work` must end any transaction that it begins, unless it throws. */
  session<Result>(work: Work<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const session: Session = { reject };
      this.sessions.add(session);
      session.done = this.lend(session, work)
        .then(resolve, reject)
        .finally(() => this.sessions.delete(session));
    });
  }

  /** One statement, planned for its arguments and for the tables as they are now. */
  query<Row>({ text, values }: Call<Row>): Promise<Row[]> {
    return this.session(async (send) => (await send({ text, values } as Call<Row>))[0]);
  }

  /** One prepared statement that writes, whatever isolation level the server has by default. */
  write<Row>(call: Call<Row>): Promise<Row[]> {
    return this.session(async (send) => (await send(this.beginWrite, call, COMMIT))[1]);
  }

  /** A client to listen on, which takes none of the pool's places. */
  newClient(): pg.Client {
    const { Client = pg.Client, options } = this.pool as pg.Pool & { Client?: typeof pg.Client };
    const { listenUrl } = this.settings;
    return this.own(listenUrl ? new pg.Client(configFor(listenUrl)) : new Client(options));
  }

  /** Calls that are under way get a moment to finish, and are then cut off. */
  async endCalls(): Promise<void> {
    await whileClosing(Promise.all([...this.sessions].map(({ done }) => done)));
    for (const { client, reject } of this.sessions) {
      reject(new Error("the store was closed"));
      if (client) cutOff(client);
    }
    this.sessions.clear();
  }

  /** No call may be under way. */
  async close(): Promise<void> {
    if (!this.settings.pool) await whileClosing(this.pool.end());
    // pg waits for the server to hang up, and one that is silent would keep the process alive.
    for (const client of this.clients) cutOff(client);
  }

  private readonly own = (client: pg.Client): pg.Client => {
    this.clients.add(client);
    ignoreErrors(client);
    return client.once("end", () => this.clients.delete(client));
  };

  private async lend<Result>(session: Session, work: Work<Result>): Promise<Result> {
    const client = await this.pool.connect();
    session.client = client;
    try {
      if (!this.sessions.has(session)) throw new Error("the store was closed");
      const result = await work((...calls) => this.send(client, calls) as Promise<never>, client);
      client.release();
      return result;
    } catch (error) {
      // Some poolers pass for a session and still do not keep statements. The engine tries its write again.
      if (PREPARED_ELSEWHERE.includes((error as pg.DatabaseError | undefined)?.code)) this.mayPrepare = false;
      // Ending the connection rolls back, whatever state it is in.
      client.release(true);
      throw error;
    } finally {
      session.client = undefined;
    }
  }

  private async send(client: pg.PoolClient, calls: MaybeCalls): Promise<unknown[][]> {
    const { mayPrepare, timeoutMs } = this;
    const ask = (call: Call | undefined) =>
      call &&
      client.query({
        ...call,
        name: mayPrepare ? call.name : undefined,
        types,
        query_timeout: timeoutMs,
      } as pg.QueryConfig);
    const results: (pg.QueryResult | undefined)[] = [];
    if (this.isPipelined) results.push(...(await Promise.all(calls.map(ask))));
    else for (const call of calls) results.push(await ask(call));
    return results.map((result) => result?.rows ?? []);
  }
}
