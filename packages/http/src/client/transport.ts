import { FredicaError } from "@fredica/core/model";
import type { Route } from "../routes/route";
import { failureOf, Setback } from "./failures";

type HeaderValues = Record<string, string>;

export interface ClientOptions {
  /** Where the handler is mounted, such as "https://example.com/api". In a browser, "/api" will do. */
  baseUrl: string;
  /** A function is asked before each request, so that it can renew a token. */
  headers?: HeaderValues | (() => HeaderValues | Promise<HeaderValues>);
  /** Replaces the global `fetch`, for example to set `credentials`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** How often a request that got no answer is sent again. Default 4, which takes about 3 seconds. */
  retries?: number;
  /** How long one request may take, and a stream may be silent. Default 60,000. */
  timeoutMs?: number;
  /** Hears of each failure that will be retried, so that a page can say that it is reconnecting. */
  onRetry?: (error: FredicaError<string>) => void;
}

export type Fields = Record<string, unknown>;

const LONGEST_PAUSE_MS = 10_000;

/** Sends requests, and decides which failures to try again. */
export class Transport {
  private hasReachedServer = false;

  constructor(private readonly options: ClientOptions) {
    if (typeof options?.baseUrl !== "string") {
      throw new FredicaError("invalid_options", 'The client needs a baseUrl, such as { baseUrl: "/api" }.');
    }
  }

  /** One try. It gives a successful response; `close` must be called once that has been read. */
  async open(route: Route, fields: Fields, signal?: AbortSignal): Promise<Exchange> {
    const { baseUrl, headers: given, fetch = globalThis.fetch, timeoutMs = 60_000 } = this.options;
    const isPost = route.method === "POST";
    const url = `${baseUrl.replace(/\/$/, "")}/${route.name}`;
    const headers = new Headers(typeof given === "function" ? await given() : given);
    if (isPost) headers.set("content-type", "application/json");
    const body = isPost ? toJson(fields) : undefined;
    signal?.throwIfAborted();

    const connection = new AbortController();
    const abort = (): void => connection.abort();
    const close = (): void => signal?.removeEventListener("abort", abort);
    const guard = async <Value>(step: () => Promise<Value>): Promise<Value> => {
      const timer = setTimeout(() => connection.abort(new Error(`nothing came for ${timeoutMs} ms`)), timeoutMs);
      try {
        return await step();
      } catch (cause) {
        signal?.throwIfAborted();
        const { message } = ((cause as Error).cause ?? cause) as Error;
        throw new Setback(
          new FredicaError<string>("server_unreachable", `${url} did not answer: ${message}.`, {}, { cause }),
        );
      } finally {
        clearTimeout(timer);
      }
    };
    signal?.addEventListener("abort", abort);

    try {
      const init = { method: route.method, headers, body, signal: connection.signal };
      const response = await guard(() => fetch(isPost ? url : url + toQuery(fields), init));
      if (!response.ok) {
        const retryAfterMs = Number(response.headers.get("retry-after")) * 1000 || 0;
        throw failureOf(response.status, await guard(() => response.text()), url, retryAfterMs);
      }
      this.hasReachedServer = true;
      return { url, response, guard, close };
    } catch (error) {
      close();
      throw error;
    }
  }

  /** Pauses before the next try, or throws if there will be none. `failures` counts those in a row. */
  async recover(thrown: unknown, failures: number, route: Route, signal?: AbortSignal): Promise<void> {
    if (!(thrown instanceof Setback)) throw thrown;
    const { retries = 4, onRetry } = this.options;
    // Following a run must outlast a restart of the server, but a wrong address must still fail.
    const isPatient = route.kind !== undefined && this.hasReachedServer;
    if (!isPatient && (failures > retries || thrown.retryAfterMs > LONGEST_PAUSE_MS)) throw thrown.error;
    onRetry?.(thrown.error);
    const backoff = Math.min(125 * 2 ** failures, LONGEST_PAUSE_MS) * (1 - Math.random() / 2);
    await pause(Math.max(backoff, Math.min(thrown.retryAfterMs, 60_000)), signal);
  }
}

export interface Exchange {
  readonly url: string;
  readonly response: Response;
  /** Does one read from the network within the time limit. Its failure becomes a `Setback`. */
  guard<Value>(step: () => Promise<Value>): Promise<Value>;
  close(): void;
}

function toQuery(fields: Fields): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== null);
  return given.length === 0 ? "" : `?${new URLSearchParams(given as [string, string][])}`;
}

function toJson(fields: Fields): string {
  try {
    return JSON.stringify(fields, (key, value) => {
      // These would arrive as null or {}, where the engine itself refuses them.
      if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`${key} is ${value}`);
      const kind = typeof value === "object" && [Map, Set, Promise, Error].find((each) => value instanceof each);
      if (kind) throw new Error(`${key} is of the class ${kind.name}. Give plain objects and arrays`);
      if (typeof value === "bigint") throw new Error(`${key} is a BigInt. Give it as text`);
      return value;
    });
  } catch (cause) {
    throw new FredicaError("invalid_request", `The request is not JSON: ${(cause as Error).message}.`, {}, { cause });
  }
}

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", end);
  });
}
