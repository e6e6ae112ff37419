import type { Usage } from "@fredica/core/model";
import type { Element } from "../model/graph";
import type { ElementKind } from "../model/network";
import type { NetworkRunError, NetworkRunStatus, NetworkStep } from "../model/network-run";

export interface RunLimits {
  /** Steps in one network run. */
  steps: number;
  /** Steps of one entry, point or link in one network run. */
  elementSteps: number;
  /** How long a network run may take, not counting the time that it is `waiting` or has no process. */
  timeoutMs: number;
}

/** An element that the run can reach. Elements are named by their place in the circuit, and the entry is 0. */
export interface Stage {
  kind: ElementKind;
  id: string;
  next: number[];
  isReply: boolean;
  /** The point that takes no other message while this runs: itself, or a link's source. */
  holds: number | null;
}

/** All that the machine needs to know of a network. It never changes during a run. */
export interface Circuit {
  stages: Stage[];
  limits: RunLimits;
}

/** A step that is to begin. */
export interface Errand {
  stage: number;
  cause: number | null;
  /** The step that it takes over from, with the last run that was made for this errand. */
  retries?: { seq: number; runId: string | null } | undefined;
}

export interface OpenStep extends Errand {
  seq: number;
  /** How many replies there were when it began. Fixing this gives it the same inputs in every process. */
  replies: number;
  runId: string | null;
  isWaiting: boolean;
  beganAt: number;
}

/** A network run, as JSON. It holds no message and no step that has ended, so it stays small. Times are milliseconds. */
export interface MachineState {
  status: NetworkRunStatus;
  steps: number;
  /** How many steps it had when it was last resumed. Its limits count from there. */
  resumedAfter?: number;
  replies: number;
  open: OpenStep[];
  /** By stage, how many steps it has had since the start or the last resume. */
  turns: number[];
  /** By a busy point's stage, what waits for it, oldest first: a step's output by its `seq`, or what a resume took up. */
  inboxes: Record<number, (number | Errand[])[]>;
  /** Once it is set nothing more begins, and the open steps are to be cancelled. */
  halt: "stopped" | "failed" | null;
  error: NetworkRunError | null;
  usage: Usage;
  deadline: number;
  changedAt: number;
}

export function circuitOf(reached: readonly Element[], limits: RunLimits): Circuit {
  const places = new Map(reached.map((element, place) => [element, place]));
  const stages = reached.map(
    ({ kind, id, next, isReply }, place): Stage => ({
      kind,
      id,
      next: next.map((element) => places.get(element) as number),
      isReply,
      holds: kind === "point" ? place : null,
    }),
  );
  for (const { kind, next, holds } of stages) {
    if (kind === "point") for (const link of next) (stages[link] as Stage).holds = holds;
  }
  return { stages, limits };
}

export function viewOfOpen({ stages }: Circuit, step: OpenStep): NetworkStep {
  const { kind, id } = stages[step.stage] as Stage;
  return {
    seq: step.seq,
    element_kind: kind,
    element_id: id,
    cause: step.cause,
    ...(step.retries && { retry_of: step.retries.seq }),
    run_id: step.runId,
    status: step.isWaiting ? "waiting" : "running",
    error: null,
    passed_on: false,
    output_index: null,
    created_at: step.beganAt / 1000,
    completed_at: null,
  };
}
