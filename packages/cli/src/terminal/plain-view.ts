import { containersOf, describeActivity, describeMilestone } from "./node-lines";
import { printableLine } from "./printable";
import type { Activity, Milestone, ProgressView } from "./run-progress";
import { tell } from "./streams";

const FIRST_REPORT_SEC = 2;
const REPORT_EVERY_SEC = 10;

/** For pipes and logs: a line for each milestone, and now and then one for each node that is taking a while. */
export class PlainView implements ProgressView {
  private readonly nextReport = new WeakMap<Activity, number>();

  show(milestone: Milestone): void {
    tell(printableLine(`${milestone.id}: ${describeMilestone(milestone)}`));
  }

  refresh(active: readonly Activity[]): void {
    // An approval can stay open for days, and so can the slot that it is in.
    const idle = new Set(active.flatMap(({ id, isIdle }) => (isIdle ? [id, ...containersOf(id)] : [])));
    const now = Date.now() / 1000;
    for (const activity of active) {
      if (idle.has(activity.id)) continue;
      if (now < (this.nextReport.get(activity) ?? activity.startedAt + FIRST_REPORT_SEC)) continue;
      this.nextReport.set(activity, now + REPORT_EVERY_SEC);
      tell(printableLine(`${activity.id}: running ${describeActivity(activity)}`.trimEnd()));
    }
  }

  close(): void {}
}
