import type pg from "pg";

/** Where BullMQ announces a job, with its queue's name. */
const CHANNEL = "bullmq_jobs";

/**
 * Hears of jobs on PostgreSQL. BullMQ's own listener cannot be used: as it connects and as it closes, nothing hears its
 * errors, so a cut at that moment ends the process.
 */
export class JobListener {
  private client: pg.Client | undefined = undefined;
  private wake = (): void => {};

  /** With no `newClient` it only waits, as behind a pooler. */
  constructor(
    private readonly newClient: (() => pg.Client) | undefined,
    private readonly longestWaitMs: number,
  ) {}

  /** Gives what `look` finds or, once there may be something to find, nothing. */
  async lookOrWait<Found>(queueName: string, look: () => Promise<Found | undefined>): Promise<Found | undefined> {
    if (this.newClient && !this.client) await this.listen(this.newClient(), queueName);
    // Set before the look, so that a job which comes during it is not missed.
    const woken = new Promise<undefined>((resolve) => {
      this.wake = () => resolve(undefined);
    });
    const timer = setTimeout(this.wake, this.longestWaitMs);
    try {
      return (await look()) ?? (await woken);
    } finally {
      clearTimeout(timer);
    }
  }

  stop(): void {
    this.wake();
  }

  private async listen(client: pg.Client, queueName: string): Promise<void> {
    const lose = (): void => {
      client.connection.stream.destroy();
      if (this.client !== client) return;
      this.client = undefined;
      this.wake();
    };
    this.client = client;
    client.on("error", lose).on("notification", ({ payload }) => payload === queueName && this.wake());
    try {
      await client.connect();
      await client.query(`listen ${CHANNEL}`);
    } catch (error) {
      lose();
      throw error;
    }
  }
}
