import { isDeepStrictEqual } from "node:util";
import { type FredicaError, type RunEvent, WorkflowEngine } from "@fredica/core";
import { CAPACITIES, scriptedExecutors } from "../workflows/script";
import { isPassing } from "./passing-errors";
import type { SimulatedQueue } from "./queue";
import { builtInOf, checkBuiltIn } from "./releases";
import type { ResourceUse } from "./resource-checks";
import { type EnginePlan, type FaultPoint, LEASE_MS } from "./scenario";
import { NEW_KEY, OLD_KEY, SECRET_PREFIX } from "./secrets";
import { conditionsFor, stageFor } from "./stage";
import { StoreLink } from "./store-link";
import { VirtualProcess } from "./virtual-process";
import type { World } from "./world";

export const RETRY_MS = 150;
const LAST_EVENTS_MS = 60_000;

export interface Fault {
  readonly point: FaultPoint;
  readonly onlyCommits: boolean;
  /** It strikes one call in this many. Default: each. */
  readonly oneIn?: number;
  readonly untilMs: number;
  callsLeft: number;
}

/** Runs one engine, and starts a new one after each crash or stop. */
export class Machine {
  /** Undefined while it is down. */
  current: { readonly process: VirtualProcess; readonly engine: WorkflowEngine } | undefined = undefined;
  faults: Fault[] = [];
  /** Those of its present life. */
  secretKeys: readonly string[] = [];
  private lives = 0;
  private streamed = "";

  constructor(
    private readonly world: World,
    private readonly name: string,
    private readonly plan: EnginePlan,
    private readonly shared: { resources: ResourceUse; queue: SimulatedQueue | undefined },
  ) {}

  async boot(): Promise<void> {
    const { world, plan, shared } = this;
    const { timeline, dice, scenario } = world;
    const process = new VirtualProcess(`${this.name}${++this.lives}`, timeline, dice, scenario.stalls);
    world.processes.push(process);
    const executors = scriptedExecutors(stageFor(world, process, plan.concurrency));
    if (scenario.hasSecrets) this.secretKeys = dice.oneIn(2) ? [NEW_KEY, OLD_KEY] : [OLD_KEY, NEW_KEY];
    const release = scenario.hasReleases ? dice.among([1, 2, 3]) : undefined;
    const engine = new WorkflowEngine({
      store: new StoreLink(world, process, (operation) => this.faultFor(operation === "transact")),
      executors: executors
        .filter(({ type }) => plan.taskTypes.includes(type))
        .map((it) => shared.resources.watching(it, process)),
      ...(shared.queue && { queue: shared.queue.linkFor(process) }),
      systemDefinitions: release ? [builtInOf(release)] : [],
      resources: CAPACITIES,
      secretKey: this.secretKeys,
      concurrency: plan.concurrency,
      leaseMs: LEASE_MS,
      limits: { interruptions: scenario.interruptions },
      environment: { clock: process.clock, conditions: conditionsFor(world, process) },
    });
    engine.on("event", (event) => this.hear(event, process));
    for (const tenantId of world.tenantIds.filter((id) => id !== null)) {
      engine.forTenant(tenantId).on("event", (event) => {
        if (world.ledger.runs.get(event.run_id)?.tenantId === tenantId) return;
        world.violate("a tenant sees nothing of another's", `${tenantId} heard ${this.describe(event)}`);
      });
    }
    engine.on("error", (error) => {
      const { run_id = "", receipt } = (error as FredicaError).details ?? {};
      // A receipt whose run has been deleted can only be reported.
      if (receipt === undefined || !world.ledger.runs.get(run_id as string)?.isDeleted) this.excuse(error);
    });
    this.current = { process, engine };
    world.tell(`${process.name} starts`);
    const start = (): Promise<boolean> => process.call(() => engine.start().then(() => true));
    while (this.current?.engine === engine && !(await start().catch((error) => this.excuse(error)))) {
      await timeline.sleep(RETRY_MS);
    }
    if (release && this.current?.engine === engine) {
      await process.call(() => checkBuiltIn(world, engine, release)).catch((error) => this.excuse(error));
    }
  }

  async crash(downMs: number): Promise<void> {
    const process = this.current?.process;
    if (!process) return;
    this.world.tell(`${process.name} crashes`);
    process.isDisturbed = true;
    process.die();
    this.current = undefined;
    await this.world.timeline.sleep(downMs);
    await this.boot();
  }

  /** False if it was down or stopping already, or crashed meanwhile. */
  async stop(graceMs: number): Promise<boolean> {
    const { world, current } = this;
    if (!current || current.process.isStopping) return false;
    const { process, engine } = current;
    world.tell(`${process.name} is told to stop`);
    process.isStopping = process.isDisturbed = true;
    await process.call(() => engine.stop({ graceMs })).catch((error) => this.excuse(error));
    if (process.isDead) return false;
    world.tell(`${process.name} has stopped`);
    if (process.timers.size > 0) world.violate("a stopped engine leaves no timer", process.name);
    process.die();
    this.current = undefined;
    return true;
  }

  /** Stops for good, once the engine has had time to learn what became of any commit in doubt. */
  async finish(): Promise<void> {
    const { world } = this;
    const process = this.current?.process;
    const unheard = (): RunEvent | undefined =>
      process?.committed.find((event) => !process.heard.has(event) && !world.ledger.runs.get(event.run_id)?.isDeleted);
    const deadlineMs = world.timeline.nowMs + LAST_EVENTS_MS;
    while (unheard() && world.timeline.nowMs < deadlineMs) await world.timeline.sleep(RETRY_MS);
    const event = unheard();
    if (event) world.violate("a listener hears all that its process commits", this.describe(event));
    await this.stop(0);
  }

  private describe({ run_id, seq, type }: RunEvent): string {
    return `${this.world.nameOf(run_id)}: ${seq} ${type}`;
  }

  private faultFor(isCommit: boolean): FaultPoint | undefined {
    const { nowMs } = this.world.timeline;
    const fault = this.faults.find((it) => it.callsLeft > 0 && nowMs < it.untilMs && (isCommit || !it.onlyCommits));
    if (!fault || !this.world.dice.oneIn(fault.oneIn ?? 1)) return undefined;
    fault.callsLeft--;
    return fault.point;
  }

  private excuse(error: unknown): false {
    if (!isPassing(error)) this.world.violate("an engine has no fault of its own", String((error as Error).stack));
    return false;
  }

  private hear(event: RunEvent, { heard }: VirtualProcess): void {
    if (event.type === "node.emitted") {
      this.streamed += event.items.join("");
      if (this.streamed.includes(SECRET_PREFIX)) this.world.violate("no secret is streamed", this.describe(event));
    }
    if ("live" in event) return;
    const stored = this.world.ledger.runs.get(event.run_id)?.events[event.seq - 1];
    if (!stored || heard.has(stored) || !isDeepStrictEqual(event, stored)) {
      this.world.violate("a listener hears only what is stored, and only once", this.describe(event));
    }
    if (stored) heard.add(stored);
  }
}
