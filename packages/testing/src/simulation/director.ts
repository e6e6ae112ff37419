import { pick } from "../workflows/sketch";
import { type Aftermath, readAftermath } from "./aftermath";
import { Approver } from "./approver";
import { Client, DEFINITION_ID } from "./client";
import { Machine } from "./machine";
import { Pruner } from "./pruner";
import { SimulatedQueue } from "./queue";
import { ResourceRecord, ResourceUse } from "./resource-checks";
import type { Incident } from "./scenario";
import { ScheduleEditor } from "./schedule-editor";
import { SecretKeeper } from "./secret-keeper";
import { Switchboard } from "./switchboard";
import type { World } from "./world";

const FLAKY_COMMITS = 6;

/** Sets a scenario up, causes its incidents, and waits for all to settle. */
export class Director {
  private readonly machines: readonly Machine[];
  private readonly client: Client;
  private readonly approver: Approver;
  private readonly scheduleEditor: ScheduleEditor;
  private readonly secretKeeper: SecretKeeper;
  private readonly pruner: Pruner;

  constructor(private readonly world: World) {
    const shared = { resources: new ResourceUse(world), queue: world.scenario.queue && new SimulatedQueue(world) };
    new ResourceRecord(world);
    this.machines = world.scenario.engines.map(
      (plan, number) => new Machine(world, "ABC".charAt(number), plan, shared),
    );
    const switchboard = new Switchboard(world, this.machines);
    this.client = new Client(world, switchboard);
    this.approver = new Approver(world, this.client);
    this.scheduleEditor = new ScheduleEditor(world, switchboard);
    this.secretKeeper = new SecretKeeper(world, switchboard);
    this.pruner = new Pruner(world, switchboard);
  }

  async direct(): Promise<Aftermath> {
    const { world, machines, client, scheduleEditor, secretKeeper } = this;
    const { timeline, scenario, ledger } = world;
    const { schedule, hasSecrets } = scenario;
    await Promise.all(machines.map((machine) => machine.boot()));
    const { definition, subWorkflows } = scenario.workflow;
    for (const each of [...subWorkflows, { ...definition, id: DEFINITION_ID, guarded: schedule !== undefined }]) {
      await machines[0]?.current?.engine.definitions.create(each);
    }
    if (hasSecrets) await secretKeeper.begin();
    if (schedule) await scheduleEditor.create(schedule);

    const underWay = [client.start(0, { ...scenario.firstStart, hasRequestId: true, isDoubled: false })];
    if (schedule) underWay.push(scheduleEditor.endAfter(schedule.lastsMs));
    for (const incident of scenario.incidents) {
      const dueAt = timeline.steps + incident.afterSteps;
      await timeline.until(() => timeline.steps >= dueAt);
      underWay.push(this.cause(incident));
    }
    await Promise.all(underWay);
    // Dates that are queued while the schedule is paused still run.
    await timeline.until(() => ledger.slots.filter(({ backfill }) => backfill).length >= scheduleEditor.dates.length);
    await timeline.until(() => !ledger.hasActiveRun && this.approver.isDone);
    const wasCalm = world.isCalm;
    await Promise.all(machines.map((machine) => machine.finish()));
    const { versions: scheduleVersions, dates: backfilled } = scheduleEditor;
    const aftermath = await readAftermath(world, {
      exchanges: client.exchanges,
      scheduleVersions,
      backfilled,
      wasCalm,
    });
    if (hasSecrets) await secretKeeper.dropOldKey();
    return aftermath;
  }

  /** Resolves when the incident is over, and whatever it took down is up again. */
  private async cause(incident: Incident): Promise<void> {
    const { world, client } = this;
    const { engine } = incident;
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
        return this.pruner.prune(engine, incident);
      case "delete":
        return this.pruner.delete(engine);
      case "reschedule":
        return world.scenario.schedule && this.scheduleEditor.edit(engine, incident.everySeconds, incident.paused);
      case "backfill":
        return world.scenario.schedule && this.scheduleEditor.backfill(engine, incident.days);
      case "rekey": {
        const steps = world.scenario.hasSecrets ? incident.steps : [];
        await Promise.all(steps.map((step, position) => this.secretKeeper[step](engine + position)));
        return;
      }
    }
  }
}
