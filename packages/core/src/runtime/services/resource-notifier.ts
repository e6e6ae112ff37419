import { NO_DETAIL } from "../../scheduler/step";
import { LINE_PREFIX } from "../../scheduler/topics";
import type { Settings } from "../api/options";
import type { Order } from "../commit/resident-run";
import type { CancelTimer } from "../ports/clock";
import type { StoreConnection } from "../ports/store";
import { capacityOf, readLine, readLockVersion, readShares } from "../records/resource-reading";

/**
 * Queues the first task in a resource's line again once there is room for it. The process that changed a resource does
 * this, and every worker reviews all lines now and then, in case that process died first.
 */
export class ResourceUsher {
  private readonly wanted = new Set<string>();
  private readonly alarms = new Map<string, CancelTimer>();
  private isServing = false;
  private isStopped = false;

  constructor(
    private readonly store: StoreConnection,
    private readonly settings: Settings,
    private readonly submit: (runId: string, order: Order) => void,
    private readonly report: (error: unknown) => void,
  ) {}

  review(names: readonly string[]): void {
    for (const name of names) this.wanted.add(name);
    if (this.isServing || this.wanted.size === 0) return;
    this.isServing = true;
    this.settings.clock.soon(this.serveAll);
  }

  async reviewAll(): Promise<void> {
    this.review((await this.store.listTopics(LINE_PREFIX)).map((topic) => topic.slice(LINE_PREFIX.length)));
  }

  stop(): void {
    this.isStopped = true;
    for (const cancel of this.alarms.values()) cancel();
  }

  private readonly serveAll = async (): Promise<void> => {
    for (const name of this.wanted) {
      if (this.isStopped) break;
      this.wanted.delete(name);
      await this.serve(name).catch((error: unknown) => this.isStopped || this.report(error));
    }
    this.isServing = false;
  };

  private async serve(name: string): Promise<void> {
    const { store, settings } = this;
    const [line, lockVersion] = await Promise.all([readLine(store, name), readLockVersion(store, name)]);
    const [first] = line;
    if (!first) return;
    const shares = await readShares(store, settings, name);
    const capacity = capacityOf(settings, name);
    const soonestShare = shares[capacity - 1];
    const fullForMs = soonestShare ? -soonestShare.rank - settings.clock.now() : 0;
    this.alarms.get(name)?.();
    this.alarms.delete(name);
    if (fullForMs <= 0) {
      this.submit(first.id, {
        apply(step, turn) {
          const { lines } = step.state.agenda;
          const node = lines?.firstBlockedBy(name);
          // The run itself may have filled the resource since it was read.
          if (!lines || !node || lines.sharesOf(name, step.nowMs) >= capacity) return;
          step.record("node.queued", node, NO_DETAIL);
          // The task can then start in this transaction. If another process has changed the run, it may have had a grant.
          if (turn.run.readSeq <= first.seq)
            turn.readings = [...(turn.readings ?? []), { name, lockVersion, shares, line }];
        },
      });
    } else if (fullForMs < Number.MAX_SAFE_INTEGER / 2 && !this.isStopped) {
      // A cancelled task's share ends with no write.
      this.alarms.set(
        name,
        settings.clock.after(fullForMs, () => this.review([name])),
      );
    }
  }
}
