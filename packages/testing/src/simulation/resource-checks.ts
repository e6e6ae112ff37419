import type { Executor, JsonObject, RunEvent, TaskContext, TaskNode } from "@fredica/core";
import { AT_ANY_TIME } from "../audit/events";
import { CAPACITIES } from "../workflows/script";
import { nodeAt } from "../workflows/workflow";
import type { LedgerRun } from "./ledger";
import type { VirtualProcess } from "./virtual-process";
import type { World } from "./world";

/** How long an aborted task keeps its resources, if it does not return first. */
const WIND_DOWN_MS = 1000;
/** How long a cancelled task's resources stay taken. */
export const HOLD_AFTER_CANCEL_MS = 1500;

const capacityOf = (name: string): number => CAPACITIES[name] ?? 1;

/** Tenants share the declared resources, and each has its own of any other name. */
function resourcesOf(tenantId: string | null, names: readonly unknown[]): string[] {
  return names.map(String).map((name) => (tenantId === null || name in CAPACITIES ? name : `${tenantId}'s ${name}`));
}

interface Claim {
  readonly runId: string;
  readonly title: string;
  readonly state: "blocked" | "queued" | "holding";
  readonly names: readonly string[];
  readonly priority: number;
  readonly sinceMs: number;
}

/** Follows the lines and the shares that are on record. */
export class ResourceRecord {
  private readonly claims = new Map<string, Claim>();
  /** By resource: the times at which it, or a place in its line, may have come free. */
  private readonly changes = new Map<string, number[]>();

  constructor(private readonly world: World) {
    world.stored.on("event", (run, event) => this.note(run, event));
  }

  /** Longer than the store calls between a change in a line and its effect, and shorter than the time between scans. */
  private get reactionMs(): number {
    const { latencyMs, stalls } = this.world.scenario;
    return 20 + 40 * latencyMs + (stalls ? 500 : 0);
  }

  private note(run: LedgerRun, event: RunEvent): void {
    if (!("node_id" in event) || event.type === "node.log" || AT_ANY_TIME.includes(event.type)) return;
    const { timeline, scenario } = this.world;
    const { nowMs } = timeline;
    const title = `${run.name} ${event.node_id}`;
    const before = this.claims.get(title);
    const names = "resources" in event && event.resources ? resourcesOf(run.tenantId, event.resources) : undefined;
    if (!before && !names) return;

    this.claims.delete(title);
    if (before?.state === "blocked" && event.type !== "node.cancelled") this.checkWaking(before);
    const endsMs =
      before?.state === "holding" && event.type === "node.cancelled" ? nowMs + HOLD_AFTER_CANCEL_MS : nowMs;
    for (const name of before?.names ?? []) this.changes.set(name, [...(this.changes.get(name) ?? []), endsMs]);

    if (before && event.type === "node.queued" && before.state !== "holding") {
      this.claims.set(title, { ...before, state: "queued" });
    } else if (names) {
      const priority = run.header.priority + ((nodeAt(scenario.workflow, event.node_id) as TaskNode).priority ?? 0);
      const state = event.type === "node.blocked" ? "blocked" : "holding";
      const claim: Claim = { runId: run.id, title, state, names, priority, sinceMs: nowMs };
      if (state === "holding") for (const name of names) this.checkGrant(claim, name, before !== undefined);
      this.claims.set(title, claim);
    }
  }

  private checkWaking({ title, names, sinceMs }: Claim): void {
    const { world } = this;
    const { nowMs } = world.timeline;
    // The last name is the one that it could not have.
    const changes = this.changes.get(names.at(-1) as string) ?? [];
    const idleMs = nowMs - Math.max(sinceMs, ...changes.filter((atMs) => atMs <= nowMs + this.reactionMs / 2));
    if (world.isCalm && idleMs > this.reactionMs) {
      world.violate("a free resource does not wait for a scan", `${title} idled ${idleMs} ms`);
    }
  }

  private checkGrant({ runId, title, priority, sinceMs }: Claim, name: string, wasInLine: boolean): void {
    const { world } = this;
    const others = [...this.claims.values()].filter(({ names }) => names.includes(name));
    if (others.filter(({ state }) => state === "holding").length >= capacityOf(name)) {
      world.violate("no more shares are granted than a resource has", `${title} got ${name}`);
    }
    const passed = others.find((other) => {
      const isSameRun = other.runId === runId;
      // Another run's task that has only just joined the line may not have been seen.
      const isSeen = isSameRun || (world.isCalm && other.sinceMs < sinceMs - this.reactionMs / 2);
      const isOlder = isSameRun ? !wasInLine : other.runId < runId;
      return (
        other.state !== "holding" && isSeen && (other.priority > priority || (other.priority === priority && isOlder))
      );
    });
    if (passed) {
      world.violate(
        "a resource is granted by priority, and then by age",
        `${title} got ${name} before ${passed.title}`,
      );
    }
  }
}

interface User {
  readonly process: VirtualProcess;
  readonly task: TaskContext;
  readonly names: readonly string[];
  abortedMs?: number;
}

/** Follows the code that is using each resource, whatever is on record. */
export class ResourceUse {
  private readonly users = new Set<User>();

  constructor(private readonly world: World) {}

  /** The executor's tasks also take a while to clean up after an abort. */
  watching(executor: Executor, process: VirtualProcess): Executor {
    const { timeline, dice } = this.world;
    const use = async (payload: JsonObject, task: TaskContext): Promise<unknown> => {
      const user: User = { process, task, names: resourcesOf(task.tenantId, payload.resources as unknown[]) };
      task.signal.addEventListener("abort", () => (user.abortedMs = timeline.nowMs));
      this.users.add(user);
      for (const name of user.names) this.check(name);
      try {
        return await executor.run(payload, task);
      } finally {
        if (task.signal.aborted) await process.sleep(dice.among([0, 100, 900]));
        this.users.delete(user);
      }
    };
    return { ...executor, run: (payload, task) => (payload.resources ? use : executor.run)(payload, task) };
  }

  private check(name: string): void {
    const { world } = this;
    const users = [...this.users].filter((user) => user.names.includes(name) && this.isEntitled(user));
    if (users.length <= capacityOf(name)) return;
    const titles = users.map(({ task }) => `${world.nameOf(task.runId)} ${task.nodeId} #${task.attempt}`);
    world.violate("no more tasks use a resource than it has room for", `${name}: ${titles.join(", ")}`);
  }

  /** Nothing can hold back a process that has lost its lease, or is kept from hearing of a cancel. */
  private isEntitled({ process, task, abortedMs }: User): boolean {
    const { ledger, timeline } = this.world;
    if (process.isDead || timeline.nowMs >= (abortedMs ?? Infinity) + WIND_DOWN_MS) return false;
    const isCancelled = ledger.eventsOf(task.runId, task.nodeId).some(({ type }) => type === "node.cancelled");
    return ledger.liveLeases.has(ledger.startOf(task)?.lease ?? 0) && !(isCancelled && process.isDisturbed);
  }
}
