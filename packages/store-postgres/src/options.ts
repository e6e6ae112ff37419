import { FredicaError } from "@fredica/core";
import { urlPasswordProblem } from "@fredica/core/internal";

/** A `Pool` from the `pg` package. */
export interface PostgresPool {
  connect(): Promise<unknown>;
  readonly options: object;
}

export interface PostgresStoreOptions {
  /** As in "postgres://user:password@host:5432/database". Give this or `pool`. */
  url?: string | undefined;
  /** The host's own pool, which the store never ends. One more connection, made with its options, listens for changes. */
  pool?: PostgresPool | undefined;
  /**
   * The same database, without the pooler, for the one connection that listens. Behind a pooler in transaction mode the
   * store otherwise polls for changes, and does not hear other processes' live events.
   */
  listenUrl?: string | undefined;
  /** Default "public". It is made if need be. The tables' names start with `fredica_`. */
  schema?: string | undefined;
  /** The size of the store's own pool. Default 10. Every engine opens one more connection, to listen for changes. */
  maxConnections?: number | undefined;
  /**
   * How long a process may stand still inside a transaction before the server ends it and frees its runs. Default
   * 10,000. Others that need those runs wait this long. A transaction that is ended is made again, and loses nothing.
   */
  stallMs?: number | undefined;
}

export interface Settings extends PostgresStoreOptions {
  readonly schema: string;
  readonly maxConnections: number;
  readonly stallMs: number;
}

/** PostgreSQL cuts a longer name short, so two schemas could become one. */
const LONGEST_NAME_BYTES = 63;
const LONGEST_STALL_MS = 3_600_000;

const isUrl = (text: unknown): boolean => typeof text === "string" && /^postgres(ql)?:\/\/./.test(text.trim());

export function refuse(problem: string): never {
  throw new FredicaError("invalid_options", `PostgresStore: ${problem}`);
}

export function settle(options: PostgresStoreOptions | undefined): Settings {
  if (typeof options !== "object") refuse('give it options, as in new PostgresStore({ url: "postgres://..." }).');
  const { url, pool, listenUrl, schema = "public", maxConnections = 10, stallMs = 10_000, ...unknown } = options ?? {};
  const [stray] = Object.keys(unknown);
  if (stray)
    refuse(`there is no option "${stray}". It takes url, pool, listenUrl, schema, maxConnections and stallMs.`);
  if (url !== undefined && pool !== undefined) refuse("give a url or a pool, not both.");
  if (pool !== undefined) {
    if (typeof pool?.connect !== "function" || !pool.options) refuse("pool must be a Pool from the pg package.");
  } else if (!isUrl(url)) {
    // The URL may hold a password, so it is never repeated.
    refuse('it needs a pool, or a url such as "postgres://user:password@host:5432/database".');
  }
  if (listenUrl !== undefined && !isUrl(listenUrl)) refuse('listenUrl must be a URL that starts with "postgres://".');
  for (const each of [url, listenUrl]) {
    const problem = each && urlPasswordProblem(each.trim());
    if (problem) refuse(problem);
  }
  if (typeof schema !== "string" || !/^[^\0]+$/.test(schema) || Buffer.byteLength(schema) > LONGEST_NAME_BYTES) {
    refuse(`schema must be a name of 1 to ${LONGEST_NAME_BYTES} bytes.`);
  }
  if (!Number.isInteger(maxConnections) || maxConnections < 1) refuse("maxConnections must be a whole number, from 1.");
  if (!Number.isInteger(stallMs) || stallMs < 1 || stallMs > LONGEST_STALL_MS) {
    refuse(`stallMs must be a whole number of milliseconds, from 1 to ${LONGEST_STALL_MS}.`);
  }
  return { url: url?.trim(), pool, listenUrl: listenUrl?.trim(), schema, maxConnections, stallMs };
}
