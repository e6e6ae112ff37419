import type pg from "pg";

/** Unlike `end`, this waits for no answer. */
export function cutOff(client: pg.ClientBase): void {
  (client as pg.Client).connection.stream.destroy();
}
