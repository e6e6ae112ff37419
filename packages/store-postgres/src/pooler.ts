import { randomBytes } from "node:crypto";
import { once } from "node:events";

import { ask, cutOff } from "./clients";
import type { Database } from "./database";

const ECHO_MS = 2000;

/**
 * Whether a client from `newClient` keeps its server session between transactions, which LISTEN needs. A pooler does not
 * say what mode it is in, but only a client that has a session of its own can be notified while it is idle.
 */
export async function hearsWhileIdle(database: Database): Promise<boolean> {
  // A pooler lends the session that listens to others, so the channel is used this once.
  const channel = `fredica_probe_${randomBytes(16).toString("hex")}`;
  const client = database.newClient();
  const waiting = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  try {
    await client.connect();
    await ask(client, `listen ${channel}`);
    client.once("end", () => waiting.abort());
    const isHeard = once(client, "notification", { signal: waiting.signal }).then(
      () => true,
      (error: Error) => error.name !== "AbortError" && Promise.reject(error),
    );
    const notify = async (): Promise<void> => {
      await database.query({ text: `notify ${channel}` });
      if (!waiting.signal.aborted) timer = setTimeout(() => waiting.abort(), ECHO_MS);
    };
    const [hears] = await Promise.all([isHeard, notify()]);
    await ask(client, `unlisten ${channel}`);
    return hears;
  } finally {
    waiting.abort();
    clearTimeout(timer);
    cutOff(client);
  }
}
