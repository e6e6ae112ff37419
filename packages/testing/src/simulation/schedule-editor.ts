import type { Schedule } from "@fredica/core";
import { DEFINITION_ID } from "./author";
import type { SchedulePlan } from "./scenario";
import type { Switchboard } from "./switchboard";
import type { World } from "./world";

export const SCHEDULE_ID = "schedule";

const cronOf = (everySeconds: number): string => `*/${everySeconds} * * * * *`;
const dateOf = (day: number): string => new Date(Date.UTC(2020, 0, 1 + day)).toISOString().slice(0, 10);

/** Makes the schedule, edits and backfills it, and at last pauses it for good. */
export class ScheduleEditor {
  /** Each that was acknowledged, oldest first. */
  readonly versions: Schedule[] = [];
  /** Those that it has backfilled, in order. No two are the same. */
  readonly dates: string[] = [];
  private lastEdit: Promise<void> = Promise.resolve();
  private isOver = false;

  constructor(
    private readonly world: World,
    private readonly switchboard: Switchboard,
  ) {}

  async create({ everySeconds, overlap, catch_up }: SchedulePlan): Promise<void> {
    const { inputs } = this.world.scenario.workflow;
    const fields = { workflow_def_id: DEFINITION_ID, cron: cronOf(everySeconds), inputs, overlap, catch_up };
    const created = await this.switchboard.demand(0, "schedule1", ({ schedules }) =>
      schedules.create({ id: SCHEDULE_ID, ...fields }),
    );
    if (created) this.versions.push(created);
  }

  async edit(engine: number, everySeconds: number, paused: boolean): Promise<void> {
    if (!this.isOver) await this.update(engine, { cron: cronOf(everySeconds), paused });
  }

  async backfill(engine: number, days: number): Promise<void> {
    const dates = Array.from({ length: days }, (_, day) => dateOf(this.dates.length + day));
    const [from, to] = [dates[0], dates.at(-1)] as [string, string];
    const request_id = `backfill${this.dates.push(...dates)}`;
    await this.switchboard.demand(engine, request_id, ({ schedules }) =>
      schedules.backfill({ id: SCHEDULE_ID, from, to, request_id }),
    );
  }

  async endAfter(lastsMs: number): Promise<void> {
    await this.world.timeline.sleep(lastsMs);
    this.isOver = true;
    await this.update(0, { paused: true });
  }

  private update(engine: number, changes: Partial<Schedule>): Promise<void> {
    this.lastEdit = this.lastEdit.then(async () => {
      const expected_version = this.versions.length;
      const request_id = `schedule${expected_version + 1}`;
      const updated = await this.switchboard.demand(engine, request_id, ({ schedules }) =>
        schedules.update({ ...changes, id: SCHEDULE_ID, expected_version, request_id }),
      );
      if (updated) this.versions.push(updated);
    });
    return this.lastEdit;
  }
}
