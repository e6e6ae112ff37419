import { ancestorsOf, type NodeTrace, type Span } from "@fredica/core/internal";
import { describeActivity, describeMilestone, type Milestone } from "./node-lines";
import { printableLine } from "./printable";
import type { ProgressView } from "./run-progress";
import { tell } from "./streams";

const FIRST_REPORT_SEC = 2;
const REPORT_EVERY_SEC = 10;

/** For pipes and logs: a line for each milestone, and now and then one for each node that is taking a while. */
export class PlainView implements ProgressView {
  private readonly nextReport = new WeakMap<Span, number>();

  show(milestone: Milestone): void {
    tell(printableLine(`${milestone.id}: ${describeMilestone(milestone)}`));
  }

  refresh(active: readonly NodeTrace[]): void {
    // An approval can stay open for days, and so can the slot that it is in.
    const idle = new Set(
      active.flatMap(({ path, status }) => (status === "waiting" ? [path, ...ancestorsOf(path)] : [])),
    );
    const now = Date.now() / 1000;
    for (const node of active) {
      const span = node.openSpan;
      if (!span || idle.has(node.path) || now < (this.nextReport.get(span) ?? span.start + FIRST_REPORT_SEC)) continue;
      this.nextReport.set(span, now + REPORT_EVERY_SEC);
      tell(printableLine(`${node.path}: running ${describeActivity(node)}`.trimEnd()));
    }
  }

  close(): void {}
}
