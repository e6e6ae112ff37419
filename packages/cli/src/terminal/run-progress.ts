import type { RunEvent } from "@fredica/core";
import { ancestorsOf, type NodeTrace, parentOf, RunTrace } from "@fredica/core/internal";
import { counted } from "./counted";
import { withFix } from "./fixes";
import { formatDuration, type Milestone, SIMULATIONS } from "./node-lines";
import { formatTime } from "./times";

export interface ProgressView {
  show(milestone: Milestone): void;
  /** Called several times a second, with the nodes that are working or waiting for an answer or a timer. */
  refresh(active: readonly NodeTrace[]): void;
  close(): void;
}

const FRAME_MS = 100;
const HOLD_FAILURES_MS = 2000;

/** Follows one run's events, and tells a view what to show. */
export class RunProgress {
  readonly trace = new RunTrace();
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
      view.refresh([...this.trace.active].filter((node) => node.openSpan));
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

  /** An event that the user has seen before only updates the trace. */
  follow(event: RunEvent, wasShown = false): void {
    this.trace.apply(event);
    if (event.type === "run.failed") this.showFailures(event.error.origin ?? event.error.node_id);
    if (wasShown || !("node_id" in event)) return;
    const { node_id: id, at } = event;
    // Items and the nodes inside slots can be thousands, so they get a line only when they have a problem.
    const show = (kind: Milestone["kind"], detail = "", isShown = parentOf(id) === undefined): void => {
      if (isShown && this.isWanted({ id, kind, detail })) this.view.show({ id, kind, detail });
    };

    switch (event.type) {
      case "node.completed": {
        const { spans, itemCount } = this.trace.nodes.get(id) as NodeTrace;
        const items = itemCount === undefined ? "" : ` (${counted(itemCount, "item")})`;
        const took = formatDuration(at - (spans.at(-1)?.start ?? at)) + items;
        show("done", event.simulated ? `(${SIMULATIONS[event.simulated]})` : took);
        break;
      }
      case "node.failed":
        if (event.handled) show("failed", `${withFix(event.error).message} The workflow handles this.`, true);
        else this.noteFailure({ id, kind: "failed", detail: withFix(event.error).message });
        break;
      case "node.retrying":
        show("retrying", `in ${formatDuration(event.retry_at - at)}: ${event.error.message}`, true);
        break;
      case "node.waiting":
        if (!event.asks) show("waiting", `until ${formatTime(event.until ?? at)}`);
        break;
      case "node.blocked":
        show("waiting", `for ${event.resources.join(", ")}`);
        break;
      case "node.skipped":
        show("skipped");
        break;
      case "node.cancelled":
        show("cancelled");
        break;
      case "node.log":
        this.log(id, event.message);
        break;
    }
  }

  private noteFailure(failure: Milestone): void {
    if (this.failedWithin.has(failure.id)) return;
    for (const container of ancestorsOf(failure.id)) this.failedWithin.add(container);
    if (this.failures.push(failure) === 1) this.failuresDueAt = Date.now() + HOLD_FAILURES_MS;
  }

  private showFailures(except?: string | null): void {
    for (const failure of this.failures.splice(0)) if (failure.id !== except) this.view.show(failure);
  }
}
