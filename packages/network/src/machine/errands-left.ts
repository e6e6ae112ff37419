import type { NetworkStep } from "../model/network-run";
import type { Circuit, Errand, Stage } from "./state";

/**
 * What an ended run left undone: each step that an output should have set off, and that has not completed since.
 * Those of one cause come together: first links, which their points must wait for, and then messages as they arrived.
 */
export function errandsLeft({ stages }: Circuit, steps: readonly NetworkStep[]): Errand[][] {
  const places = new Map(stages.map(({ kind, id }, place) => [`${kind} ${id}`, place]));
  const placeOf = (step: NetworkStep): number => places.get(`${step.element_kind} ${step.element_id}`) as number;
  const done = new Set<string>();
  const lastTries = new Map<string, Errand["retries"]>();
  for (const step of steps) {
    const key = `${step.cause} ${placeOf(step)}`;
    if (step.status === "completed") done.add(key);
    else lastTries.set(key, { seq: step.seq, runId: step.run_id ?? lastTries.get(key)?.runId ?? null });
  }
  const left = (cause: number | null, next: readonly number[]): Errand[] =>
    next
      .filter((stage) => !done.has(`${cause} ${stage}`))
      .map((stage) => ({ stage, cause, retries: lastTries.get(`${cause} ${stage}`) }));

  const rank = ({ element_kind }: NetworkStep): number => (element_kind === "point" ? 0 : 1);
  const senders = steps
    .filter(({ passed_on }) => passed_on)
    .sort((a, b) => rank(a) - rank(b) || (a.completed_at as number) - (b.completed_at as number));
  const groups = [left(null, [0]), ...senders.map((step) => left(step.seq, (stages[placeOf(step)] as Stage).next))];
  return groups.filter((errands) => errands.length > 0);
}
