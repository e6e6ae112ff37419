import type { Runtime } from "../runtime";

/** Starts the runs that schedules have due. */
export class ScheduleKeeper {
  constructor(readonly runtime: Runtime) {}

  /** Called once the engine has started, and after each commit of another process. */
  hearOfChange(): void {}

  /** Called as a stop begins, and again as it ends. */
  stop(): void {}
}
