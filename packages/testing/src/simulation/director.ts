import { pick } from "../workflows/sketch";
import { type Aftermath, readAftermath } from "./aftermath";
import { Customer } from "./customer";
import { Machine } from "./machine";
import { SimulatedQueue } from "./queue";
import { ResourceRecord, ResourceUse } from "./resource-checks";
import type { Incident } from "./scenario";
import { SecretKeeper } from "./secret-keeper";
import { stray } from "./stray";
import { Switchboard } from "./switchboard";
import type { World } from "./world";
import { outlastClockErrors } from "./wrong-clock";

const FLAKY_COMMITS = 6;

/** Sets a scenario up, causes its incidents, and waits for all to settle. */
export class Director {
  private readonly machines: readonly Machine[];
  private readonly customers: readonly Customer[];
  private readonly secretKeeper: SecretKeeper;

  constructor(private readonly world: World) {
    const shared = { resources: new ResourceUse(world), queue: world.scenario.queue && new SimulatedQueue(world) };
    new ResourceRecord(world);
    this.machines = world.scenario.engines.map(
      (plan, number) => new Machine(world, "ABC".charAt(number), plan, shared),
    );
    this.customers = world.tenantIds.map((tenantId) => new Customer(world, this.machines, tenantId));
    this.secretKeeper = new SecretKeeper(world, new Switchboard(world, this.machines, null));
  }

  /** Gives what each customer is left with. */
  async direct(): Promise<Aftermath[]> {
    const { world, machines, customers, secretKeeper } = this;
    const { timeline, scenario, ledger } = world;
    const { schedule, hasSecrets } = scenario;
    await Promise.all(machines.map((machine) => machine.boot()));
    for (const { author, switchboard, scheduleEditor } of customers) {
      await author.begin();
      if (hasSecrets) await secretKeeper.begin(switchboard);
      if (schedule) await scheduleEditor.create(schedule);
    }

    const underWay: Promise<void>[] = [];
    for (const { client, scheduleEditor } of customers) {
      underWay.push(client.start(0, { ...scenario.firstStart, hasRequestId: true, isDoubled: false }));
      if (schedule) underWay.push(scheduleEditor.endAfter(schedule.lastsMs));
    }
    for (const incident of scenario.incidents) {
      const dueAt = timeline.steps + incident.afterSteps;
      await timeline.until(() => timeline.steps >= dueAt);
      underWay.push(this.cause(incident));
    }
    await Promise.all(underWay);
    await timeline.until(() => customers.every(({ isBackfilled }) => isBackfilled));
    await timeline.until(() => !ledger.hasActiveRun && customers.every(({ approver }) => approver.isDone));
    const wasCalm = world.isCalm;
    await Promise.all(machines.map((machine) => machine.finish()));
    const aftermaths: Aftermath[] = [];
    for (const customer of customers) aftermaths.push(await readAftermath(world, customer.testify(wasCalm)));
    if (hasSecrets) await secretKeeper.dropOldKey();
    if (scenario.clockErrors) await outlastClockErrors(world, scenario.clockErrors);
    return aftermaths;
  }

  /** Resolves when the incident is over, and whatever it took down is up again. */
  private async cause(incident: Incident): Promise<void> {
    const { world } = this;
    const { engine, tenant = 0 } = incident;
    const { client, author, pruner, scheduleEditor, switchboard } = pick(this.customers, tenant);
    const machine = pick(this.machines, engine);
    switch (incident.kind) {
      case "crash":
        return machine.crash(incident.downMs);
      case "stop":
        if (!(await machine.stop(incident.graceMs))) return;
        await world.timeline.sleep(incident.downMs);
        return machine.boot();
      case "freeze":
        if (machine.current) world.tell(`${machine.current.process.name} freezes for ${incident.durationMs} ms`);
        return machine.current?.process.freeze(incident.durationMs);
      case "fault": {
        const { point, onlyCommits, calls } = incident;
        machine.faults.push({ point, onlyCommits, callsLeft: calls, untilMs: Number.POSITIVE_INFINITY });
        return;
      }
      case "outage": {
        const { point, durationMs, isShared } = incident;
        const untilMs = world.timeline.nowMs + durationMs;
        const outage = { point, onlyCommits: false, callsLeft: Number.POSITIVE_INFINITY, untilMs };
        for (const { faults } of isShared ? this.machines : [machine]) faults.push(outage);
        return;
      }
      case "flaky": {
        const { point, oneIn } = incident;
        machine.faults.push({
          point,
          oneIn,
          onlyCommits: true,
          callsLeft: FLAKY_COMMITS,
          untilMs: Number.POSITIVE_INFINITY,
        });
        return;
      }
      case "cancel":
        return client.cancel(engine, incident.run);
      case "start":
        return client.start(engine, incident, { priority: incident.priority });
      case "resume":
        await client.resume(engine, incident, incident.run);
        return incident.isResumedAgain ? client.resume(engine, incident, 0) : undefined;
      case "rerun":
        return client.rerun(engine, incident, incident.run, incident.startNode);
      case "prune":
        return pruner.prune(engine, incident);
      case "delete":
        return pruner.delete(engine);
      case "redefine":
        return author.revise(engine, incident.definition, incident.draft);
      case "undefine": {
        // A backfill that is refused halfway leaves no account of its other dates.
        const hasBackfill = world.scenario.schedule && world.scenario.incidents.some(({ kind }) => kind === "backfill");
        return hasBackfill ? undefined : author.delete(engine, incident.definition, incident.goneMs);
      }
      case "stray":
        return stray(world, switchboard, engine, incident.run);
      case "reschedule":
        return world.scenario.schedule && scheduleEditor.edit(engine, incident.everySeconds, incident.paused);
      case "backfill":
        return world.scenario.schedule && scheduleEditor.backfill(engine, incident.days);
      case "rekey": {
        const steps = world.scenario.hasSecrets ? incident.steps : [];
        await Promise.all(steps.map((step, position) => this.secretKeeper[step](engine + position, switchboard)));
        return;
      }
    }
  }
}
