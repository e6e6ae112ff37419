import type { RunEvent } from "@fredica/core";
import { counted } from "./counted";
import { withFix } from "./fixes";
import { containersOf, formatDuration, SIMULATIONS } from "./node-lines";
import { formatTime } from "./times";

interface Tally {
  done: number;
  total: number;
}

/** A node that has started and not ended. */
export interface Activity {
  readonly id: string;
  readonly startedAt: number;
  progress?: number;
  text?: string;
  /** Of a `for_each`. */
  items?: Tally;
  /** An approval or a timer. */
  isIdle?: boolean;
}

/** Something worth a line of its own. */
export interface Milestone {
  id: string;
  kind: "done" | "skipped" | "failed" | "cancelled" | "retrying" | "waiting" | "log";
  detail: string;
}

export interface ProgressView {
  show(milestone: Milestone): void;
  /** Called several times a second. */
  refresh(active: readonly Activity[]): void;
  close(): void;
}

const FRAME_MS = 100;
const HOLD_FAILURES_MS = 2000;

/** Follows one run's events, and tells a view what to show. */
export class RunProgress {
  private readonly active = new Map<string, Activity>();
  /** By loop. A resumed run inherits items before their loop starts. */
  private readonly tallies = new Map<string, Tally>();
  private readonly timer: NodeJS.Timeout;
  /** Failures that nothing handles. They wait a moment, as one that ends the run is left for the last line. */
  private readonly failures: Milestone[] = [];
  private failuresDueAt = 0;
  private isPaused = false;
  /** Slots and loops, whose own failure would only repeat one inside them. */
  private readonly failedWithin = new Set<string>();

  constructor(
    private readonly view: ProgressView,
    private readonly isWanted: (milestone: Milestone) => boolean,
  ) {
    this.timer = setInterval(() => {
      if (this.isPaused) return;
      if (Date.now() >= this.failuresDueAt) this.showFailures();
      view.refresh([...this.active.values()]);
    }, FRAME_MS);
  }

  /** Nothing is drawn after this. */
  close(): void {
    clearInterval(this.timer);
    this.showFailures();
    this.view.close();
  }

  /** Clears the rows that are redrawn, so that something else can be written. */
  pause(): void {
    this.isPaused = true;
    this.showFailures();
    this.view.refresh([]);
  }

  resume(): void {
    this.isPaused = false;
  }

  log(id: string, detail: string): void {
    this.view.show({ id, kind: "log", detail });
  }

  /** An event that the user has seen before only updates what is active. */
  follow(event: RunEvent, wasShown = false): void {
    if (event.type === "run.failed") this.showFailures(event.error.origin ?? event.error.node_id);
    if (!("node_id" in event)) return;
    const { node_id: id, at } = event;
    const activity = this.active.get(id);
    // Items and the nodes inside slots can be thousands, so they get a line only when they have a problem.
    const isTopLevel = !/[.[]/.test(id);
    const end = (kind: Milestone["kind"], detail = "", isShown = isTopLevel): void => {
      this.active.delete(id);
      if (isShown && !wasShown && this.isWanted({ id, kind, detail })) this.view.show({ id, kind, detail });
    };

    switch (event.type) {
      case "node.started":
        this.active.set(id, {
          id,
          startedAt: at,
          items: event.items === undefined ? undefined : Object.assign(this.tallyOf(id), { total: event.items }),
        });
        break;
      case "node.inherited":
        if (event.status === "completed") this.countItem(id);
        break;
      case "node.progress":
        if (activity) Object.assign(activity, { progress: event.progress, text: event.text });
        break;
      case "node.completed": {
        this.countItem(id);
        const items = activity?.items ? ` (${counted(activity.items.total, "item")})` : "";
        const took = formatDuration(at - (activity?.startedAt ?? at)) + items;
        end("done", event.simulated ? `(${SIMULATIONS[event.simulated]})` : took);
        break;
      }
      case "node.failed":
        end("failed", `${withFix(event.error).message} The workflow handles this.`, event.handled);
        if (!event.handled && !wasShown) this.noteFailure({ id, kind: "failed", detail: withFix(event.error).message });
        break;
      case "node.retrying":
        end("retrying", `in ${formatDuration(event.retry_at - at)}: ${event.error.message}`, true);
        break;
      case "node.waiting":
        if (!event.asks) end("waiting", `until ${formatTime(event.until ?? at)}`);
        this.active.set(id, { id, startedAt: at, text: "waiting", isIdle: true });
        break;
      case "node.blocked":
        end("waiting", `for ${event.resources.join(", ")}`);
        break;
      case "node.skipped":
        end("skipped");
        break;
      case "node.cancelled":
        end("cancelled");
        break;
      case "node.log":
        if (!wasShown) this.log(id, event.message);
        break;
    }
  }

  private countItem(id: string): void {
    if (id.endsWith("]")) this.tallyOf(id.slice(0, id.lastIndexOf("["))).done++;
  }

  private tallyOf(loop: string): Tally {
    const tally = this.tallies.get(loop) ?? { done: 0, total: 0 };
    this.tallies.set(loop, tally);
    return tally;
  }

  private noteFailure(failure: Milestone): void {
    if (this.failedWithin.has(failure.id)) return;
    for (const container of containersOf(failure.id)) this.failedWithin.add(container);
    if (this.failures.push(failure) === 1) this.failuresDueAt = Date.now() + HOLD_FAILURES_MS;
  }

  private showFailures(except?: string | null): void {
    for (const failure of this.failures.splice(0)) if (failure.id !== except) this.view.show(failure);
  }
}
