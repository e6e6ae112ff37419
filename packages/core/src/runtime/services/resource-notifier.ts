import { isEndless, isHeld } from "../../scheduler/resource-lines";
import { LINE_PREFIX } from "../../scheduler/topics";
import type { Committer } from "../commit/committer";
import type { EventHub } from "../commit/event-hub";
import type { Dispatcher } from "../execution/dispatcher";
import type { ResourceGranter } from "../execution/resource-granter";
import type { Settings } from "../ports/settings";
import type { StoreConnection } from "../ports/store";
import { capacityOf, readLine, readLockVersion, readShares } from "../records/resource-reading";
import { Loop } from "./loop";

const RETRY_MS = 250;

export interface ResourceNotifierParts {
  readonly settings: Settings;
  readonly store: StoreConnection;
  readonly hub: EventHub;
  readonly committer: Committer;
  readonly dispatcher: Dispatcher;
  readonly granter: ResourceGranter;
}

/**
 * Queues the first task in a resource's line again once there is room for it. The process that changed a resource does
 * this, and every worker reviews all lines now and then, in case that process died first.
 */
export class ResourceNotifier {
  readonly loop: Loop;
  private readonly wanted = new Set<string>();
  /** When the shares of cancelled tasks end, which no write will tell of. */
  private readonly freeAt = new Map<string, number>();

  constructor(private readonly parts: ResourceNotifierParts) {
    const { settings, hub, dispatcher } = parts;
    this.loop = new Loop(() => this.serveAll(), { clock: settings.clock, report: hub.report, retryMs: RETRY_MS });
    dispatcher.on("resourcesChanged", this.review, this);
  }

  async reviewAll(): Promise<void> {
    this.review((await this.parts.store.listTopics(LINE_PREFIX)).map((topic) => topic.slice(LINE_PREFIX.length)));
  }

  private review(names: readonly string[]): void {
    for (const name of names) this.wanted.add(name);
    if (names.length > 0) this.loop.wake();
  }

  private async serveAll(): Promise<void> {
    const { wanted, freeAt, loop } = this;
    for (const [name, dueMs] of freeAt) if (dueMs <= this.parts.settings.clock.now()) wanted.add(name);
    for (const name of wanted) {
      if (loop.isStopped) return;
      wanted.delete(name);
      freeAt.delete(name);
      await this.serve(name).catch((error: unknown) => {
        wanted.add(name);
        throw error;
      });
    }
    for (const dueMs of freeAt.values()) loop.wakeAt(dueMs);
  }

  private async serve(name: string): Promise<void> {
    const { store, settings, committer, granter } = this.parts;
    const [line, lockVersion] = await Promise.all([readLine(store, name), readLockVersion(store, name)]);
    const [first] = line;
    if (!first) return;
    const shares = await readShares(store, settings, name);
    const capacity = capacityOf(settings, name);
    const lastHeld = shares.filter(({ rank }) => isHeld(-rank, settings.clock.now()))[capacity - 1];
    if (lastHeld) {
      if (!isEndless(-lastHeld.rank)) this.freeAt.set(name, -lastHeld.rank);
      return;
    }
    committer.submit(first.id, {
      apply(step) {
        const { lines } = step.state.agenda;
        const node = lines?.firstBlockedBy(name);
        // The run itself may have filled the resource since it was read.
        if (!lines || !node || lines.sharesOf(name, step.nowMs) >= capacity) return;
        step.queue(node);
        // If another process has changed the run, it may have had a grant.
        const readSeq = committer.residents.find(first.id)?.readSeq ?? 0;
        if (readSeq <= first.seq) granter.offerReading(step, { name, lockVersion, shares, line });
      },
    });
  }
}
