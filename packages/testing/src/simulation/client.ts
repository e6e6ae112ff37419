import { hasEnded, type JsonObject, type Run, type RunEvent, type Runs, type StartRunRequest } from "@fredica/core";
import { isAboutSend, SEND } from "../audit/effects";
import { AT_ANY_TIME } from "../audit/events";
import type { Findings } from "../audit/evidence";
import { pick } from "../workflows/sketch";
import { childOf } from "../workflows/workflow";
import { DEFINITION_ID } from "./author";
import type { LedgerRun } from "./ledger";
import type { RequestPlan } from "./scenario";
import type { Switchboard } from "./switchboard";
import type { World } from "./world";

/** One thing that the client asked, however often it had to send it. */
export interface Exchange {
  readonly kind: "start" | "resume" | "cancel" | "signal" | "wait" | "events";
  /** Also the `material_id` of a run that it starts, which tells whose run that is. */
  readonly label: string;
  readonly hasRequestId: boolean;
  /** The run that it is about, or takes results from. */
  readonly runId?: string | undefined;
  readonly target?: string | undefined;
  readonly startNode?: string | undefined;
  /** Present for a dry run. */
  readonly mocks?: JsonObject | undefined;
  readonly settle?: Findings;
  readonly signal?: Signal;
  readonly sentMs: number;
  /** When it was last answered or refused. */
  endedMs: number;
  readonly answers: Run[];
  readonly refusals: string[];
  readonly events: RunEvent[];
}

type Question = Omit<Exchange, "label" | "sentMs" | "endedMs" | "answers" | "refusals" | "events">;
type Signal = { readonly run_id: string; readonly node_id: string; readonly value: JsonObject };
type Sending = Pick<RequestPlan, "hasRequestId" | "isDoubled">;

/** The host's code, on a machine of its own. */
export class Client {
  readonly exchanges: Exchange[] = [];

  constructor(
    private readonly world: World,
    private readonly switchboard: Switchboard,
  ) {}

  start(engine: number, plan: RequestPlan, more: Partial<StartRunRequest> = {}): Promise<void> {
    const { inputs } = this.world.scenario.workflow;
    const mocks = plan.dryRun && this.mocksFor(plan.dryRun);
    const question = {
      kind: "start",
      runId: more.from_run_id ?? undefined,
      startNode: more.start_node_id ?? undefined,
      mocks,
    } as const;
    const intent = mocks ? { dry_run: true, mocks } : { execute: true };
    return this.create(engine, plan, question, (runs, options, label) =>
      runs.start({ workflow_def_id: DEFINITION_ID, inputs, material_id: label, ...intent, ...options, ...more }),
    );
  }

  async rerun(engine: number, plan: RequestPlan, run: number, startNode: number): Promise<void> {
    const { id } = await this.endedRun(run);
    await this.start(engine, plan, { from_run_id: id, start_node_id: this.nodeId(startNode) });
  }

  async resume(engine: number, plan: RequestPlan, run: number): Promise<void> {
    const source = await this.endedRun(run);
    const settle = this.findingsOn(source);
    await this.create(engine, plan, { kind: "resume", runId: source.id, settle }, (runs, options) =>
      runs.resume(source.id, { ...options, settle }),
    );
  }

  async cancel(engine: number, run: number): Promise<void> {
    const { id } = await this.world.someRun(this.switchboard.tenantId, run);
    const exchange = this.open({ kind: "cancel", runId: id, hasRequestId: run % 2 === 1 });
    const request_id = exchange.hasRequestId ? exchange.label : undefined;
    await this.send(engine, exchange, true, (runs) => runs.cancel(id, { request_id }));
  }

  async signal(engine: number, { hasRequestId, isDoubled }: Sending, signal: Signal): Promise<Exchange> {
    const exchange = this.open({ kind: "signal", runId: signal.run_id, hasRequestId, signal });
    const request = { ...signal, request_id: hasRequestId ? exchange.label : undefined };
    const engines = isDoubled && hasRequestId ? [engine, engine + 1] : [engine];
    await Promise.all(engines.map((each) => this.send(each, exchange, hasRequestId, (runs) => runs.signal(request))));
    return exchange;
  }

  private async create(
    engine: number,
    { hasRequestId, isDoubled, target, watch }: RequestPlan,
    question: Omit<Question, "hasRequestId">,
    call: (runs: Runs, options: { request_id?: string; target_node_id?: string }, label: string) => Promise<Run>,
  ): Promise<void> {
    const exchange = this.open({ ...question, hasRequestId, target: this.nodeId(target) });
    const { label } = exchange;
    const options = { request_id: hasRequestId ? label : undefined, target_node_id: exchange.target };
    const engines = isDoubled && (hasRequestId || question.kind === "resume") ? [engine, engine + 1] : [engine];
    await Promise.all(
      engines.map((each) => this.send(each, exchange, hasRequestId, (runs) => call(runs, options, label))),
    );
    const [run] = exchange.answers;
    if (run && watch) await this.watch(engine + 1, run.id, watch);
  }

  private async watch(engine: number, runId: string, kind: "wait" | "events"): Promise<void> {
    const exchange = this.open({ kind, runId, hasRequestId: false });
    await this.send(engine, exchange, true, async (runs) => {
      if (kind === "wait") return runs.wait(runId);
      for await (const event of runs.events(runId, { after: exchange.events.at(-1)?.seq })) {
        if (!("live" in event)) exchange.events.push(event);
      }
      return runs.get(runId);
    });
  }

  private open(question: Question): Exchange {
    const label = `${question.kind}${this.exchanges.length + 1}`;
    const { nowMs } = this.world.timeline;
    const exchange = { ...question, label, sentMs: nowMs, endedMs: nowMs, answers: [], refusals: [], events: [] };
    this.exchanges.push(exchange);
    return exchange;
  }

  private async send(
    first: number,
    exchange: Exchange,
    insists: boolean,
    call: (runs: Runs) => Promise<Run>,
  ): Promise<void> {
    const { answer, refusal } = await this.switchboard.ask(first, exchange.label, insists, ({ runs }) => call(runs));
    exchange.endedMs = this.world.timeline.nowMs;
    if (answer) exchange.answers.push(answer);
    if (refusal) exchange.refusals.push(refusal);
  }

  /** What a person says of a run's uncertain effects: the same each time, and not always the truth. */
  private findingsOn({ id, events }: LedgerRun): Findings {
    const earlier = this.exchanges.find(({ runId, settle }) => runId === id && settle)?.settle;
    if (earlier) return earlier;
    const { ledger, dice } = this.world;
    const paths = new Set(events.flatMap((event) => (event.type === "node.effect_begun" ? [event.node_id] : [])));
    return [...paths].flatMap((node_id) => {
      const ofNode = ledger.eventsOf(id, node_id);
      const isUncertain = ofNode.findLast(isAboutSend)?.type === "node.effect_begun";
      const isOnRecord = ofNode.some(({ type }) => !AT_ANY_TIME.includes(type));
      if (!isUncertain || !isOnRecord || dice.oneIn(3)) return [];
      return [{ node_id, key: SEND, ...(dice.oneIn(2) ? { happened: true, receipt: "found" } : { happened: false }) }];
    });
  }

  private mocksFor(choices: readonly number[]): JsonObject {
    const { workflow } = this.world.scenario;
    const paths = workflow.definition.nodes.flatMap((node) =>
      (childOf(workflow, node)?.nodes ?? [node])
        .filter(({ type }) => type === "TASK" || type === "WAIT")
        .map((inner) => (inner === node ? node.id : `${node.id}.${inner.id}`)),
    );
    return Object.fromEntries(paths.length > 0 ? choices.map((value) => [pick(paths, value), { value }]) : []);
  }

  private nodeId(choice: number | undefined): string | undefined {
    return choice === undefined ? undefined : pick(this.world.scenario.workflow.definition.nodes, choice).id;
  }

  private async endedRun(choice: number): Promise<LedgerRun> {
    const run = await this.world.someRun(this.switchboard.tenantId, choice);
    await this.world.timeline.until(() => hasEnded(run.status));
    return run;
  }
}
