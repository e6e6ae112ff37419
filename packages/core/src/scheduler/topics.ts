/**
 * Something that a run needs from outside. Stores index these, so that any process can find work without
 * reading a run. Within a topic, a lower rank comes first.
 */
export interface AgendaEntry {
  readonly topic: string;
  readonly rank: number;
}

/** Tasks of one type are ready. The rank is the best of their priorities, negated. */
export const taskTopic = (type: string): string => `task:${type}`;
/** Conditions are ready, ranked as tasks are. */
export const CONDITION_TOPIC = "condition";
/** The run must be looked at by a time: the rank, in Unix milliseconds. */
export const TIMER_TOPIC = "timer";
/** Attempts are running under a lease: the rank is its id. */
export const LEASE_TOPIC = "lease";

/** Tasks wait for a resource. The rank is the best of their priorities, negated. */
export const LINE_PREFIX = "line:";
/** One entry for each share that is held. The rank is when it ends, in Unix milliseconds, negated. */
export const HELD_PREFIX = "held:";
