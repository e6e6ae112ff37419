import type { JsonObject, RunEvent, WaitNode } from "@fredica/core";
import { nodeAt } from "../workflows/workflow";
import type { Client } from "./client";
import type { World } from "./world";

const PAUSES_MS = [0, 0, 10, 40, 40, 300, 800, 1500];

type Question = Extract<RunEvent, { type: "node.waiting" }>;

/** The people who are asked. They take their time, make mistakes and answer at once, and ignore only what times out. */
export class Approver {
  private open = 0;
  private answers = 0;

  constructor(
    private readonly world: World,
    private readonly client: Client,
    tenantId: string | null,
  ) {
    world.stored.on("event", (run, event) => {
      if (run.tenantId === tenantId && event.type === "node.waiting" && event.asks) void this.consider(event);
    });
  }

  get isDone(): boolean {
    return this.open === 0;
  }

  private async consider(question: Question): Promise<void> {
    const { dice, timeline, scenario } = this.world;
    if (question.until !== null && dice.oneIn(3)) return;
    this.open++;
    await timeline.sleep(dice.among(PAUSES_MS));
    const { signal_schema } = nodeAt(scenario.workflow, question.node_id) as WaitNode;
    if (signal_schema && dice.oneIn(4)) await this.answer(question, { value: "yes" }, true);
    const rivals = Array.from({ length: dice.among([0, 0, 1, 2]) }, () => dice.oneIn(2));
    const verdict = (): JsonObject => ({ value: ++this.answers, approved: !dice.oneIn(5) });
    await Promise.all([...rivals, true].map((insists) => this.answer(question, verdict(), insists)));
    this.open--;
  }

  private async answer(question: Question, value: JsonObject, hasRequestId: boolean): Promise<void> {
    const { world } = this;
    const { dice, ledger, timeline } = world;
    const { run_id, node_id, until } = question;
    const plan = { hasRequestId, isDoubled: dice.oneIn(3) };
    const { refusals } = await this.client.signal(dice.upTo(5), plan, { run_id, node_id, value });
    const isOpen =
      ledger.eventsOf(run_id, node_id).at(-1) === question && (until ?? Infinity) * 1000 > timeline.nowMs + 1;
    if (isOpen && refusals.includes("signal_conflict")) {
      world.violate("an open approval takes an answer", `${world.nameOf(run_id)} ${node_id}`);
    }
  }
}
