import type { EngineApi } from "@fredica/core";
import { hasNetworkRunEnded } from "../model/network-run";
import { Driver } from "./driver";
import { hasCode } from "./errors";
import { Ledger } from "./ledger";
import { Mail } from "./mail";
import type { Settings } from "./options";
import { ONLY, Records } from "./records";
import { StepRunner } from "./step-runner";
import { Watchers } from "./watchers";

/** How soon a run that another process began or dropped is taken up, and a failed one tried again. */
const SWEEP_MS = 1000;
/** Gathers the hints of other processes' commits, which may come by the thousand. */
const HINT_MS = 20;

interface Seat {
  readonly controller: AbortController;
  /** Absent until the run has been read. */
  driver?: Driver;
}

/**
 * Decides which runs this process drives. No process owns a run, so none has to be found dead: any may drive any,
 * the store lets one decide each change, and one that loses stands back until its next sweep.
 */
export class Supervisor {
  readonly records: Records;
  readonly ledger: Ledger;
  readonly watchers = new Watchers();
  private readonly drivers = new Map<string, Seat>();
  private readonly work = new Set<Promise<void>>();
  /** Runs that this process has stood back from, and must look at again. */
  private readonly owed = new Set<string>();
  private hasHeardOfChange = false;
  private isStopped = false;
  private sweepTimer: NodeJS.Timeout | undefined = undefined;
  private hintTimer: NodeJS.Timeout | undefined = undefined;
  private unsubscribe = (): void => {};

  constructor(readonly settings: Settings) {
    this.records = new Records(settings.engine.documents);
    this.ledger = new Ledger(this.records, (runId) => this.watchers.notify(runId));
  }

  async start(): Promise<void> {
    this.unsubscribe = this.settings.engine.documents.onChange(this.hearOfChange);
    try {
      // Even a process that takes up nothing learns here that the engine is not running.
      await (this.settings.carriesOn ? this.takeUpAll() : this.records.unfinished.page({ limit: 1 }));
    } catch (error) {
      this.unsubscribe();
      throw error;
    }
    this.scheduleSweep();
  }

  async stop(): Promise<void> {
    this.shutDown();
    await Promise.all(this.work);
  }

  engineOf(tenantId: string | null): EngineApi {
    const { engine } = this.settings;
    return tenantId === null ? engine : (engine.forTenant?.(tenantId) as EngineApi);
  }

  takeUp(runId: string): void {
    if (!this.drivers.has(runId)) this.drive(runId);
  }

  /** Drives a run from what is stored now, in place of any driver that it has here. */
  drive(runId: string): void {
    if (this.isStopped) return;
    this.drivers.get(runId)?.controller.abort();
    const seat: Seat = { controller: new AbortController() };
    this.drivers.set(runId, seat);
    this.owed.delete(runId);
    const leave = (isFinished: boolean): void => {
      if (this.drivers.get(runId) !== seat) return;
      this.drivers.delete(runId);
      if (!isFinished) this.owed.add(runId);
      this.watchers.notify(runId);
    };
    this.track(this.driveNow(runId, seat).catch(this.report).then(leave));
  }

  private async driveNow(runId: string, seat: Seat): Promise<boolean> {
    const { records, ledger } = this;
    const head = await records.heads.get(runId);
    if (!head) await ledger.purge(runId);
    if (!head || hasNetworkRunEnded(head.value.state.status)) return true;
    // What was written between this driver's arrival and this read has reached no watcher.
    this.watchers.notify(runId);
    const own = records.ofRun(runId);
    const plan = (await own.plan.get(ONLY))?.value;
    if (!plan) return true;
    const mail = new Mail(runId, own);
    const engine = this.engineOf(head.value.tenant_id);
    const runner = new StepRunner(engine, runId, plan, mail, records.unfinished.handle(runId), this.report);
    seat.driver = new Driver({ ledger, circuit: plan.circuit, runner, mail }, head);
    return seat.driver.drive(seat.controller.signal);
  }

  private async takeUpAll(): Promise<void> {
    for await (const page of this.records.unfinished.pages()) {
      for (const { id } of page) this.takeUp(id);
    }
  }

  private scheduleSweep(): void {
    if (!this.isStopped) this.sweepTimer = setTimeout(() => this.track(this.sweep()), SWEEP_MS).unref();
  }

  private async sweep(): Promise<void> {
    for (const runId of [...this.owed]) this.drive(runId);
    // A watcher's last read may have failed, and only a read tells it that the engine has stopped.
    for (const runId of this.watchers.runIds()) this.watchers.notify(runId);
    if (this.hasHeardOfChange) {
      this.hasHeardOfChange = false;
      try {
        if (this.settings.carriesOn) await this.takeUpAll();
        await this.heedStops();
      } catch (error) {
        this.hasHeardOfChange = true;
        this.report(error);
      }
    }
    this.scheduleSweep();
  }

  private async heedStops(): Promise<void> {
    const { records } = this;
    for await (const page of records.stops.pages()) {
      for (const { id } of page) {
        const head = await records.heads.get(id);
        if (!head || hasNetworkRunEnded(head.value.state.status)) {
          await records.write([records.stops.remove(id)]);
        } else {
          this.drivers.get(id)?.driver?.stop();
          // Its driver may be yet to come, or may lose this turn.
          this.hasHeardOfChange = true;
        }
      }
    }
  }

  private readonly hearOfChange = (): void => {
    this.hasHeardOfChange = true;
    this.hintTimer ??= setTimeout(() => {
      this.hintTimer = undefined;
      this.notifyOfOthers();
    }, HINT_MS).unref();
  };

  /** A run that is driven here needs no hint: its driver either makes each change or loses to it. */
  private notifyOfOthers(): void {
    for (const runId of this.watchers.runIds()) if (!this.drivers.has(runId)) this.watchers.notify(runId);
  }

  private readonly report = (error: unknown): false => {
    if (hasCode(error, "engine_stopped")) this.shutDown(error);
    else if (!this.isStopped && !hasCode(error, "network_run_not_found")) this.tellHost(error);
    return false;
  };

  private tellHost(error: unknown): void {
    try {
      this.settings.onError(error);
    } catch {
      // A listener's own fault must not end the driving of runs.
    }
  }

  private track(promise: Promise<void>): void {
    const work = promise.finally(() => this.work.delete(work));
    this.work.add(work);
  }

  private shutDown(reason?: unknown): void {
    this.isStopped = true;
    this.unsubscribe();
    clearTimeout(this.sweepTimer);
    clearTimeout(this.hintTimer);
    for (const { controller } of this.drivers.values()) controller.abort();
    this.watchers.stop(reason);
  }
}
