import type pg from "pg";

/** How long closing waits for the server, which may be gone. */
export const CLOSE_MS = 1000;

/** Resolves when `work` does, or when the time is up. */
export function atMost(limitMs: number, work: Promise<unknown>): Promise<unknown> {
  let timer: NodeJS.Timeout;
  const timeUp = new Promise((resolve) => {
    timer = setTimeout(resolve, limitMs);
  });
  return Promise.race([work, timeUp]).finally(() => clearTimeout(timer));
}

/** Unlike `end`, this waits for no answer. */
export function cutOff(client: pg.ClientBase): void {
  (client as pg.Client).connection.stream.destroy();
}
