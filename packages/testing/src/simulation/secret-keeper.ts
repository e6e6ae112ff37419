import { type TaskContext, WorkflowEngine } from "@fredica/core";
import { NAMES, NEW_KEY, OLD_KEY, readSecret, SECRET_PREFIX, sendToEach } from "./secrets";
import { apiFor, type Switchboard } from "./switchboard";
import { VirtualProcess } from "./virtual-process";
import type { World } from "./world";

/** Changes secrets and rotates their key, amid a deploy in which some engines have the new key first. */
export class SecretKeeper {
  private requests = 0;
  private isOldKeyRetired = false;

  constructor(
    private readonly world: World,
    /** The host's own. */
    private readonly switchboard: Switchboard,
  ) {}

  async begin(through: Switchboard): Promise<void> {
    for (const name of NAMES) await this.set(0, through, name);
  }

  async set(engine: number, through: Switchboard, name = this.world.dice.among(NAMES)): Promise<void> {
    const { secretWrites, timeline } = this.world;
    const request_id = `secret${++this.requests}`;
    const write = {
      tenantId: through.tenantId,
      name,
      value: SECRET_PREFIX + request_id,
      askedAt: timeline.steps,
      answeredAt: Infinity,
    };
    secretWrites.push(write);
    await through.demand(engine, request_id, ({ secrets }) => secrets.set(name, write.value, { request_id }));
    write.answeredAt = timeline.steps;
  }

  async rotate(engine: number): Promise<void> {
    await this.switchboard.ask(engine, `rotate${++this.requests}`, true, async ({ secrets }, { secretKeys }) => {
      await secrets.rotate();
      this.isOldKeyRetired ||= secretKeys[0] === NEW_KEY;
    });
  }

  /** Ends the rotation as a host would, and reads each secret with the new key alone. */
  async dropOldKey(): Promise<void> {
    const { world } = this;
    const { clock } = new VirtualProcess("heir", world.timeline, world.dice, false);
    const options = { store: world.store, environment: { clock }, firesSchedules: false };
    if (!this.isOldKeyRetired) {
      const engine = new WorkflowEngine({ ...options, secretKey: [NEW_KEY, OLD_KEY], concurrency: 0 });
      await engine.start();
      // A rotation that refuses loses nothing, as the host then keeps the old key.
      this.isOldKeyRetired = await engine.secrets.rotate().then(Boolean, () => false);
      await engine.stop();
    }
    if (!this.isOldKeyRetired) return;

    const check = async (task: TaskContext, name: string): Promise<void> => {
      const isRead = await task.secret(name).then(Boolean, () => false);
      if (isRead) await readSecret(world, task, name);
      else world.violate("after a rotation the old key can be dropped", `${name} is lost`);
    };
    const run = (_payload: unknown, task: TaskContext): unknown =>
      Promise.all(NAMES.map((name) => check(task, name))).then(() => sendToEach(world, task));
    const engine = new WorkflowEngine({ ...options, secretKey: NEW_KEY, executors: [{ type: "READ", run }] });
    await engine.start();
    for (const { definitions, runs } of world.tenantIds.map((tenantId) => apiFor(engine, tenantId))) {
      const { id } = await definitions.create({
        name: "Read",
        nodes: [{ id: "read", type: "TASK", task_type: "READ" }],
      });
      await runs.wait((await runs.start({ workflow_def_id: id })).id);
    }
    await engine.stop();
  }
}
