import type pg from "pg";

const ANSWER_MS = 10_000;

/** Unlike `end`, this waits for no answer. */
export function cutOff(client: pg.ClientBase): void {
  (client as pg.Client).connection.stream.destroy();
}

/** For a client outside the pool, whose statements never wait for a lock. */
export function ask(client: pg.Client, text: string, values?: unknown[]): Promise<unknown> {
  return client.query({ text, values, query_timeout: ANSWER_MS } as pg.QueryConfig);
}
