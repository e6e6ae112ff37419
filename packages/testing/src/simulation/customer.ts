import type { Testimony } from "./aftermath";
import { Approver } from "./approver";
import { Author } from "./author";
import { Client } from "./client";
import type { Machine } from "./machine";
import { Pruner } from "./pruner";
import { ScheduleEditor } from "./schedule-editor";
import { Switchboard } from "./switchboard";
import type { World } from "./world";

/** All who act for one tenant, or for the host. Each customer makes up the same ids. */
export class Customer {
  readonly switchboard: Switchboard;
  readonly author: Author;
  readonly client: Client;
  readonly approver: Approver;
  readonly scheduleEditor: ScheduleEditor;
  readonly pruner: Pruner;

  constructor(
    private readonly world: World,
    machines: readonly Machine[],
    private readonly tenantId: string | null,
  ) {
    this.switchboard = new Switchboard(world, machines, tenantId);
    this.author = new Author(world, this.switchboard);
    this.client = new Client(world, this.switchboard);
    this.approver = new Approver(world, this.client, tenantId);
    this.scheduleEditor = new ScheduleEditor(world, this.switchboard);
    this.pruner = new Pruner(world, this.switchboard);
  }

  /** Dates that are queued while the schedule is paused still run. */
  get isBackfilled(): boolean {
    const recorded = this.world.ledger.slotsOf(this.tenantId).filter(({ backfill }) => backfill);
    return recorded.length >= this.scheduleEditor.dates.length;
  }

  testify(wasCalm: boolean): Testimony {
    return {
      tenantId: this.tenantId,
      exchanges: this.client.exchanges,
      editions: this.author.editions,
      scheduleVersions: this.scheduleEditor.versions,
      backfilled: this.scheduleEditor.dates,
      hasPruned: this.pruner.hasPruned,
      wasCalm,
    };
  }
}
