import type { Database } from "./database";

const INTERVAL_MS = 50;

/** Notices commits where LISTEN cannot. Every commit on the server changes the snapshot, so writers need do nothing. */
export class CommitPoller {
  private seen: string | undefined = undefined;
  private timer: NodeJS.Timeout | undefined = undefined;
  private isStopped = false;

  constructor(
    private readonly database: Database,
    private readonly onChange: () => void,
  ) {}

  /** Looks now, and from then on at each interval. */
  readonly look = async (): Promise<void> => {
    // The next look asks again, and a lasting fault shows in the engine's own calls.
    const [row] = await this.database
      .query<{ id: string }>({ text: "select pg_current_snapshot() as id" })
      .catch(() => []);
    if (this.isStopped) return;
    this.timer = setTimeout(this.look, INTERVAL_MS);
    if (!row || row.id === this.seen) return;
    this.seen = row.id;
    this.onChange();
  };

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }
}
