import type { Json } from "./json";
import type { NodeError, NodeStatus, RunError, Simulated, Usage } from "./run";
import type { Effects } from "./task-type";

/** What a task did outside counts even if its run has ended. Such an event is stored after the last, and `runs.events` leaves it out. */
export interface Lateness {
  late?: true;
}

/** What each stored event says, besides the fields that all have. Results are read from the run, not from events. */
export interface StoredEventDetails {
  "run.started": object;
  /** Only WAIT nodes are active. */
  "run.waiting": object;
  /** It was waiting, and has work to do again. */
  "run.running": object;
  "run.completed": object;
  "run.failed": { error: RunError };
  "run.cancelled": object;
  /** It is ready, and waits for a worker. A node that starts at once has no such event. */
  "node.queued": object;
  /** No worker runs a slot or a whole `for_each`, so these have no attempt. The second has its number of `items`. */
  "node.started": {
    attempt?: number;
    lease?: number;
    effects?: Effects;
    resources?: string[];
    items?: number;
  };
  /** It waits for the last of these resources, and keeps its place in line for the others. */
  "node.blocked": { resources: string[] };
  /** `asks` is false for a timer. `until` is when it ends by itself. */
  "node.waiting": { until: number | null; asks: boolean };
  "node.effect_begun": { key: string };
  /** An effect that did not happen may be begun again. */
  "node.effect_settled": { key: string; happened: boolean } & Lateness;
  /** A payload that holds secrets is recorded only now, when they are known and can be masked. */
  "node.prepared": object;
  "node.completed": { simulated?: Simulated };
  "node.failed": { error: NodeError; handled: boolean };
  "node.skipped": object;
  "node.cancelled": object;
  "node.retrying": { error: NodeError; retry_at: number };
  /** Its process stopped or died. It is safe to repeat, so it is queued again. */
  "node.interrupted": object;
  "node.log": { message: string };
  "node.usage": { usage: Usage } & Lateness;
  /** Its record comes from another run, or from the request's `context`. */
  "node.inherited": {
    status: NodeStatus;
    error: NodeError | null;
    handled: boolean;
    attempts: number;
    started_at: number | null;
    completed_at: number | null;
    simulated?: Simulated | undefined;
  };
  /** A resumed `for_each` keeps its elements, so that they match the items that it inherits. */
  "node.items_inherited": object;
}

/** These are never stored. Their `seq` is that of the run's last stored event. */
interface LiveEventDetails {
  "node.progress": { live: true; progress: number; text?: string };
  "node.emitted": { live: true; items: Json[] };
}

type EventOf<Type, Details> = Details & {
  type: Type;
  run_id: string;
  /** Counts a run's stored events from 1. */
  seq: number;
  at: number;
} & (Type extends `node.${string}` ? { node_id: string } : unknown);

type UnionOf<Details> = { [Type in keyof Details]: EventOf<Type, Details[Type]> }[keyof Details];

export type StoredEventType = keyof StoredEventDetails;
export type LiveEvent = UnionOf<LiveEventDetails>;
export type RunEvent = UnionOf<StoredEventDetails> | LiveEvent;
