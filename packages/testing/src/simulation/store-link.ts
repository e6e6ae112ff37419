import type { RunEvent, Store, StoreConnection, Write } from "@fredica/core";
import { checkCommit } from "./commit-checks";
import { INJECTED_FAULT } from "./passing-errors";
import { type FaultPoint, LEASE_MS } from "./scenario";
import { SECRET_PREFIX } from "./secrets";
import type { VirtualProcess } from "./virtual-process";
import type { World } from "./world";

type Operation = keyof StoreConnection;

/** Says whether a call that has reached the store fails, and where. */
export type FaultSource = (operation: Operation) => FaultPoint | undefined;

const SLOWEST_CALL_MS = 1.5 * LEASE_MS;

/** The way from one process to the store. It takes time, fails when told to, and shows the ledger what is stored. */
export class StoreLink implements Store {
  constructor(
    private readonly world: World,
    private readonly process: VirtualProcess,
    private readonly faultFor: FaultSource,
  ) {}

  async open(onChange: () => void): Promise<StoreConnection> {
    const { world, process } = this;
    const db = await world.store.open(() => process.isDead || process.after(this.latency(), onChange));
    const special: Partial<Record<Operation, (fault: FaultPoint | undefined, ...args: never[]) => Promise<unknown>>> = {
      transact: (fault, ...args: Parameters<StoreConnection["transact"]>) => this.transact(db, fault, ...args),
      acquireLease: async (_fault, durationMs: number, body: string) => {
        const id = await db.acquireLease(durationMs, body);
        world.ledger.leaseOwners.set(id, process);
        world.tell(`${process.name} acquires lease ${id}`);
        return id;
      },
    };
    return new Proxy(db, {
      get: (_db, operation: Operation) =>
        db[operation] &&
        ((...args: never[]) =>
          this.send(operation, async (fault) => {
            const direct = db[operation] as (...args: never[]) => Promise<unknown>;
            const answer = await (special[operation]?.(fault, ...args) ?? direct.apply(db, args));
            if (/^(acquire|release|revoke)/.test(operation)) await this.noteLeases(db);
            return answer;
          })),
    });
  }

  private latency(): number {
    return this.world.dice.upTo(this.world.scenario.latencyMs);
  }

  private async send(
    operation: Operation,
    work: (fault: FaultPoint | undefined) => Promise<unknown>,
  ): Promise<unknown> {
    await this.process.sleep(this.latency());
    const point = operation === "close" ? undefined : this.faultFor(operation);
    const [fault, slownessMs] = point === "slow" ? [undefined, SLOWEST_CALL_MS] : [point, 0];
    if (point) {
      this.process.isDisturbed = true;
      this.world.tell(`${this.process.name}: ${operation} ${fault ? `fails (${fault})` : "is slow"}`);
    }
    if (slownessMs > 0) await this.process.sleep(this.world.dice.upTo(slownessMs));
    try {
      const isReached = !fault || fault === "after" || (fault === "decided" && operation === "transact");
      const answer = isReached ? await work(fault) : undefined;
      if (fault) throw new Error(INJECTED_FAULT);
      return answer;
    } finally {
      await this.process.sleep(this.latency() + this.world.dice.upTo(slownessMs));
    }
  }

  private async transact(
    db: StoreConnection,
    fault: FaultPoint | undefined,
    ...[known, decide]: Parameters<StoreConnection["transact"]>
  ): Promise<boolean[]> {
    let writes: readonly Write[] = [];
    const accepted = await db.transact(known, (news) => {
      writes = decide(news);
      return fault === "decided" ? [] : writes;
    });
    for (const [position, write] of writes.entries()) if (accepted[position]) this.note(write);
    return accepted;
  }

  private note(write: Write): void {
    const { world, process } = this;
    const { ledger } = world;
    if (world.scenario.hasSecrets && JSON.stringify(write).includes(SECRET_PREFIX)) {
      world.violate("the store never holds a secret's value", `${process.name} wrote one`);
    }
    for (const slot of (write.documents ?? []).flatMap((document) => ledger.noteDocument(document) ?? [])) {
      world.tell(`${process.name} records the slot at ${slot.scheduled_at}: ${slot.reason ?? slot.status}`);
    }
    const deleted = ledger.runs.get(write.deleteRun ?? "");
    if (deleted) {
      world.tell(`${process.name} deletes ${deleted.name}`);
      deleted.isDeleted = true;
      world.stored.emit("deleted", deleted);
    }
    if (!write.run) return;
    const { run, added } = ledger.note(write.run);
    world.tell(`${process.name} commits to ${run.name}: ${added.map(describe).join(", ")}`);
    process.committed.push(...added);
    checkCommit(world, run, added);
    for (const event of added) world.stored.emit("event", run, event);
  }

  private async noteLeases(db: StoreConnection): Promise<void> {
    const { ledger } = this.world;
    const live = new Set((await db.listLeases()).map(({ id }) => id));
    for (const id of ledger.liveLeases) if (!live.has(id)) this.world.tell(`${this.process.name} ends lease ${id}`);
    ledger.liveLeases = live;
  }
}

function describe(event: RunEvent): string {
  const parts: unknown[] = [event.seq, event.type];
  if ("node_id" in event) parts.push(event.node_id);
  if ("attempt" in event) parts.push(`#${event.attempt}`);
  if ("resources" in event) parts.push(`(${event.resources})`);
  if ("simulated" in event && event.simulated) parts.push(event.simulated);
  if ("error" in event && event.error) parts.push(event.error.code);
  return parts.join(" ");
}
