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
/** A run that has an owner has work. The rank is when, in Unix milliseconds. By this a host finds those whose owner has gone. */
export const OWNED_TOPIC = "owned";

/** Where one owner's work of a topic is filed, so that only its engines read it. No name holds a line break. */
export const topicOf = (owner: string | undefined, topic: string): string =>
  owner === undefined ? topic : `${topic}\n${owner}`;

export const isOwned = (topic: string): boolean => topic.includes("\n");

/** Resources are shared among all owners, so their lines and shares stay where they are. */
export function fileUnder(owner: string | undefined, entries: AgendaEntry[]): AgendaEntry[] {
  if (owner === undefined) return entries;
  const needs = entries.filter(({ topic }) => !topic.startsWith(HELD_PREFIX));
  const isShared = (topic: string): boolean => topic.startsWith(HELD_PREFIX) || topic.startsWith(LINE_PREFIX);
  const filed = entries.map(({ topic, rank }) => ({ topic: isShared(topic) ? topic : topicOf(owner, topic), rank }));
  const times = needs.map(({ topic, rank }) => (topic === TIMER_TOPIC ? rank : 0));
  return times.length === 0 ? filed : [...filed, { topic: OWNED_TOPIC, rank: times.reduce((a, b) => Math.min(a, b)) }];
}
