import { addUsage, isObject, type Json, type NodeError, type Usage } from "@fredica/core/model";
import { isEmptyOutput } from "../model/messages";
import { hasNetworkRunEnded, type NetworkRunError, type NetworkStep } from "../model/network-run";
import { describeElement } from "../model/problems";
import { errandsLeft } from "./errands-left";
import { type Circuit, type Errand, type MachineState, type OpenStep, type Stage, viewOfOpen } from "./state";

export interface StepOutcome {
  runId: string | null;
  status: "completed" | "failed" | "cancelled";
  output: Json;
  error: NodeError | null;
  usage: Usage;
  /** The run was someone else's try at this step, so unless it completed, the network makes its own. */
  isOthersTry?: boolean;
}

/** What the machine is told. News of a step that is no longer open changes nothing, so it may be told twice. */
export type News =
  | { type: "seen"; seq: number; runId: string; isWaiting: boolean }
  | ({ type: "ended"; seq: number } & StepOutcome)
  | { type: "stop" };

export interface Transition {
  /** Its `open` steps are what should be running now. */
  state: MachineState;
  /** To be stored with the state, each with its output if that was passed on. */
  ended: { step: NetworkStep; output: Json }[];
}

const NOT_AN_OBJECT: NodeError = {
  code: "output_not_object",
  message: "Its output is not an object, so it has no fields to fill the next inputs from.",
};

/** While its clock runs, a run is changed at least this often, if only to show that some process has it. */
export const HEARTBEAT_MS = 30_000;

export function firstState(circuit: Circuit, now: number): MachineState {
  const { stages, limits } = circuit;
  return {
    status: "running",
    steps: 1,
    replies: 0,
    open: [{ seq: 1, stage: 0, cause: null, replies: 0, runId: null, isWaiting: false, beganAt: now }],
    turns: stages.map((_stage, place) => (place === 0 ? 1 : 0)),
    inboxes: {},
    halt: null,
    error: null,
    usage: {},
    deadline: now + limits.timeoutMs,
    changedAt: now,
  };
}

/** The run after this news, at the time `now`. Pure: it reads no clock, and leaves `before` as it is. */
export function advance(circuit: Circuit, before: MachineState, news: readonly News[], now: number): Transition {
  if (hasNetworkRunEnded(before.status)) return { state: before, ended: [] };
  // Another machine's clock may be behind the one that made the last change.
  const turn = new Turn(circuit, before, Math.max(now, before.changedAt));
  for (const item of news) turn.hear(item);
  turn.settle();
  return { state: turn.state, ended: turn.ended };
}

/** A run that has failed or been stopped, going on with what its `steps` left undone. Its limits start afresh. */
export function resume(
  circuit: Circuit,
  before: MachineState,
  steps: readonly NetworkStep[],
  now: number,
): MachineState {
  const { replies, usage } = before;
  const fresh = firstState(circuit, Math.max(now, before.changedAt));
  const kept = { steps: before.steps, resumedAfter: before.steps, replies, usage };
  const turn = new Turn(circuit, { ...fresh, ...kept, open: [], turns: fresh.turns.fill(0) }, fresh.changedAt);
  for (const errands of errandsLeft(circuit, steps)) turn.takeUp(errands);
  turn.settle();
  return turn.state;
}

class Turn {
  readonly state: MachineState;
  readonly ended: Transition["ended"] = [];

  constructor(
    private readonly circuit: Circuit,
    before: MachineState,
    private readonly now: number,
  ) {
    this.state = {
      ...before,
      open: [...before.open],
      turns: [...before.turns],
      inboxes: { ...before.inboxes },
      deadline: before.deadline + uncounted(before, now),
      changedAt: now,
    };
  }

  hear(news: News): void {
    if (news.type === "stop") {
      this.halt(null);
      return;
    }
    const { open } = this.state;
    const place = open.findIndex(({ seq }) => seq === news.seq);
    const step = open[place];
    if (!step) return;
    if (news.type === "seen") {
      open[place] = { ...step, runId: news.runId, isWaiting: news.isWaiting };
    } else {
      open.splice(place, 1);
      this.end(step, news);
    }
  }

  takeUp(errands: Errand[]): void {
    const first = errands[0] as Errand;
    const { holds } = this.stage(first.stage);
    if (holds === null) this.begin(first);
    else this.deliver(holds, errands);
  }

  settle(): void {
    const { state } = this;
    if (state.open.length === 0) {
      state.status = state.halt ?? (state.error ? "failed" : "completed");
      return;
    }
    const isWaiting = state.open.every((step) => step.isWaiting);
    if (!isWaiting && this.now >= state.deadline) this.timeOut();
    state.status = isWaiting && !state.halt ? "waiting" : "running";
  }

  private end(open: OpenStep, outcome: StepOutcome): void {
    const { state } = this;
    const stage = this.stage(open.stage);
    const hasOutput = outcome.status === "completed" && !isEmptyOutput(outcome.output);
    const isUnfit = hasOutput && stage.next.length > 0 && !isObject(outcome.output);
    const isSent = hasOutput && !isUnfit && stage.next.length > 0;
    const isReply = hasOutput && stage.isReply;
    const step: NetworkStep = {
      ...viewOfOpen(this.circuit, open),
      run_id: outcome.runId ?? open.runId,
      status: isUnfit ? "failed" : outcome.status,
      error: isUnfit ? NOT_AN_OBJECT : outcome.error,
      passed_on: isSent || isReply,
      output_index: isReply ? state.replies++ : null,
      completed_at: this.now / 1000,
    };
    this.ended.push({ step, output: step.passed_on ? outcome.output : null });
    state.usage = addUsage(state.usage, outcome.usage);
    if (outcome.status !== "completed" && outcome.isOthersTry) {
      this.begin({ stage: open.stage, cause: open.cause, retries: { seq: step.seq, runId: step.run_id } });
    } else if (step.status !== "completed" && !state.halt) {
      state.error ??= failureOf(step);
    }

    for (const next of isSent ? stage.next : []) {
      if (stage.kind === "point") this.begin({ stage: next, cause: step.seq });
      else this.deliver(next, step.seq);
    }
    if (stage.holds !== null) this.serve(stage.holds);
  }

  private deliver(point: number, work: number | Errand[]): void {
    if (this.state.halt) return;
    this.state.inboxes[point] = [...(this.state.inboxes[point] ?? []), work];
    this.serve(point);
  }

  /** Gives a point its oldest message, unless it or one of its links is still at work. */
  private serve(point: number): void {
    const { inboxes, open } = this.state;
    const inbox = inboxes[point];
    if (!inbox || open.some(({ stage }) => this.stage(stage).holds === point)) return;
    if (inbox.length > 1) inboxes[point] = inbox.slice(1);
    else delete inboxes[point];
    const work = inbox[0] as number | Errand[];
    for (const errand of typeof work === "number" ? [{ stage: point, cause: work }] : work) this.begin(errand);
  }

  private begin(errand: Errand): void {
    const { stage: place } = errand;
    const { state, now } = this;
    const { limits } = this.circuit;
    const stage = this.stage(place);
    const turns = state.turns[place] as number;
    const element = { element_kind: stage.kind, element_id: stage.id };
    if (state.halt) return;
    if (now >= state.deadline) {
      this.timeOut();
    } else if (state.steps - (state.resumedAfter ?? 0) >= limits.steps) {
      const message = `The network run needed more than ${limits.steps} steps. Make its loops end sooner, or raise limits.steps.`;
      this.halt({ code: "network_run_step_limit", message, ...element });
    } else if (turns >= limits.elementSteps) {
      const message = `The ${describeElement(stage)} was to run more than ${limits.elementSteps} times. Make its loop end sooner, or raise limits.elementSteps.`;
      this.halt({ code: "network_run_element_limit", message, ...element });
    } else {
      state.turns[place] = turns + 1;
      const { replies } = state;
      state.open.push({ ...errand, seq: ++state.steps, replies, runId: null, isWaiting: false, beganAt: now });
    }
  }

  private timeOut(): void {
    const message = `The network run took more than ${this.circuit.limits.timeoutMs} ms. Make it quicker, or raise limits.timeoutMs.`;
    this.halt({ code: "network_run_timeout", message });
  }

  /** The first reason to halt stands. A null error is a stop. */
  private halt(error: NetworkRunError | null): void {
    if (!this.state.halt) Object.assign(this.state, { halt: error ? "failed" : "stopped", error, inboxes: {} });
  }

  private stage(place: number): Stage {
    return this.circuit.stages[place] as Stage;
  }
}

/** How much of the time since the last change was spent waiting for a person, or with no process to advance the run. */
function uncounted({ status, changedAt }: MachineState, now: number): number {
  return Math.max(0, now - changedAt - (status === "waiting" ? 0 : 2 * HEARTBEAT_MS));
}

function failureOf({ seq, element_kind, element_id, error }: NetworkStep): NetworkRunError {
  const subject = `Step ${seq}, of the ${describeElement({ kind: element_kind, id: element_id })},`;
  const message = error ? `${subject} failed: ${error.message}` : `${subject} was cancelled.`;
  return { code: "network_run_step_failed", message, element_kind, element_id, step: seq };
}
