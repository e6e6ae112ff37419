import { FredicaError, type Queue, type QueueConnection } from "@fredica/core";
import { messageOf } from "@fredica/core/internal";
import { BullMqConnection } from "./connection";
import { type BullMqQueueOptions, type Settings, settle } from "./options";

/** Hands tasks to other machines through BullMQ, on PostgreSQL or Redis. */
export class BullMqQueue implements Queue {
  readonly pollMs: number;
  // Truly private, so that logging the queue shows no password.
  readonly #settings: Settings;

  constructor(options: BullMqQueueOptions) {
    this.#settings = settle(options);
    this.pollMs = this.#settings.pollMs;
  }

  async open(): Promise<QueueConnection> {
    const { server } = this.#settings;
    // BullMQ takes several times longer to load than the engine does.
    const backend =
      server === "Redis"
        ? (await import("./redis-backend")).redisBackend(this.#settings)
        : (await import("./postgres-backend")).postgresBackend(this.#settings);
    try {
      await backend.prepare();
    } catch (error) {
      // The error itself is left out, as Redis's holds the command that failed, password and all.
      throw new FredicaError<"queue_unavailable">(
        "queue_unavailable",
        `Cannot open the queue on ${server}: ${messageOf(error)}`,
      );
    }
    return new BullMqConnection(backend);
  }
}
