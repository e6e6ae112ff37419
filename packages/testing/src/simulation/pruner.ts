import { hasEnded } from "@fredica/core";
import type { LedgerRun } from "./ledger";
import type { PruneRule } from "./scenario";
import type { Switchboard } from "./switchboard";
import type { World } from "./world";

/** Prunes and deletes one tenant's runs, and checks each one that goes. */
export class Pruner {
  private readonly unwanted: LedgerRun[] = [];
  private readonly rules: PruneRule[] = [];

  constructor(
    private readonly world: World,
    private readonly switchboard: Switchboard,
  ) {
    world.stored.on("deleted", (run) => {
      if (run.tenantId !== switchboard.tenantId) return;
      if (this.unwanted.includes(run) || this.rules.some((rule) => this.isExpired(run, rule))) return;
      world.violate("a prune spares active, new and recent runs, and other tenants'", `${run.name} was ${run.status}`);
    });
  }

  get hasPruned(): boolean {
    return this.rules.length > 0;
  }

  private get runs(): LedgerRun[] {
    return this.world.ledger.runsOf(this.switchboard.tenantId);
  }

  async prune(engine: number, { keep_last, older_than_ms }: PruneRule): Promise<void> {
    const { world } = this;
    await this.newestEnded();
    const rule = { keep_last, older_than_ms };
    const request_id = `prune${this.rules.push(rule)}`;
    // With `keep_last`, another prune may change which runs are the newest.
    const due = this.runs.filter((run) => keep_last === 0 && this.isExpired(run, rule));
    await this.switchboard.demand(engine, request_id, ({ runs }) => runs.prune({ ...rule, request_id }));
    const left = due.find(({ isDeleted }) => !isDeleted);
    if (left) world.violate("a prune or a delete takes all that it should", `${left.name} is still there`);
  }

  async delete(engine: number): Promise<void> {
    const run = await this.newestEnded();
    const request_id = `delete${this.unwanted.push(run)}`;
    const { refusal } = await this.switchboard.ask(engine, request_id, true, ({ runs }) =>
      runs.delete(run.id, { request_id }),
    );
    if (!run.isDeleted) this.world.violate("a prune or a delete takes all that it should", `${request_id}: ${refusal}`);
  }

  private async newestEnded(): Promise<LedgerRun> {
    const find = (): LedgerRun | undefined => this.runs.findLast(({ status }) => hasEnded(status));
    await this.world.timeline.until(() => find() !== undefined);
    return find() as LedgerRun;
  }

  private isExpired(run: LedgerRun, { keep_last, older_than_ms }: PruneRule): boolean {
    const { timeline } = this.world;
    const { runs } = this;
    const newer = runs
      .slice(runs.indexOf(run) + 1)
      .filter(({ status, header }) => hasEnded(status) && header.dry_run === run.header.dry_run);
    const ageMs =
      timeline.nowMs - Math.round((run.events.findLast(({ type }) => type.startsWith("run."))?.at ?? 0) * 1000);
    return hasEnded(run.status) && newer.length >= keep_last && ageMs >= older_than_ms;
  }
}
