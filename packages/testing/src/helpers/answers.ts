import { type DefinitionInput, type FredicaError, hasEnded, type Json, type Run, type Runs } from "@fredica/core";
import { withoutIndexes } from "../workflows/workflow";

/** An approval's answer, or a function that is given what is asked, and by which node, and makes one. */
// biome-ignore lint/suspicious/noExplicitAny: what is asked is whatever the workflow renders
export type Answer = Json | ((question: any, nodeId: string) => unknown);
export type Answers = Readonly<Record<string, Answer>>;

/**
 * Takes the waiting out of a definition: retries and timers come at once, an approval that has an answer has no timeout,
 * and one that has none times out at once. What is malformed is left as it is, for the engine to refuse in its own words.
 */
export function withoutDelays(definition: DefinitionInput, answers: Answers): DefinitionInput {
  if (!Array.isArray(definition?.nodes)) return definition;
  const answered = Object.keys(answers).map((path) => withoutIndexes(path).split(".").at(-1));
  const nodes = definition.nodes.map((node) => {
    const { id, type, max_retries, delay_ms, timeout_ms } = Object(node);
    if (max_retries > 0) return { ...node, retry_delay_ms: 0 };
    if (delay_ms > 0) return { ...node, delay_ms: 0 };
    if (!/^wait$/i.test(type) || !(timeout_ms > 0)) return node;
    return { ...node, timeout_ms: answered.includes(id) ? undefined : 1 };
  });
  return { ...definition, nodes };
}

/** Answers a run's approvals until it ends, or until all that it waits for is approvals that have no answer. */
export async function attend(runs: Runs, id: string, answers: Answers, signal: AbortSignal | undefined): Promise<Run> {
  const unanswered = new Set<string>();
  for await (const event of runs.events(id, { signal })) {
    if (event.type === "node.waiting" && event.asks && event.until === null) {
      const key = [event.node_id, withoutIndexes(event.node_id)].find((path) => Object.hasOwn(answers, path));
      if (key === undefined) unanswered.add(event.node_id);
      else await give(runs, id, event.node_id, answers[key] as Answer);
    }
    if (unanswered.size === 0 || "live" in event || (await runs.summary(id)).status !== "waiting") continue;
    const run = await runs.get(id);
    const isStuck = run.nodes.every(({ status, node_def_id }) => status !== "waiting" || unanswered.has(node_def_id));
    if (hasEnded(run.status) || (run.status === "waiting" && isStuck)) return run;
  }
  return runs.get(id);
}

async function give(runs: Runs, run_id: string, node_id: string, answer: Answer): Promise<void> {
  const value =
    typeof answer === "function" ? await answer((await runs.node(run_id, node_id)).payload, node_id) : answer;
  await runs.signal({ run_id, node_id, value }).catch((error: FredicaError) => {
    // A failure elsewhere in the run may have closed the approval meanwhile.
    if (error.code !== "signal_conflict") throw error;
  });
}
