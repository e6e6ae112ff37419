import type { Json, JsonObject, NodeRecord } from "@fredica/core";
import { own } from "../reference/expressions";
import { ANSWER_SCHEMA, EFFECTS, rehearsalOf } from "../workflows/script";
import { nodeAt, withoutIndexes } from "../workflows/workflow";
import { differences, type Invariants, type ObservedRun, type RunEvidence } from "./evidence";

/** What a dry run gives for a node in place of running it. Undefined if it is run. */
export function standInOf(
  { workflow, run, mocks }: RunEvidence,
  path: string,
  payload: JsonObject = {},
): { result: Json; simulated: NodeRecord["simulated"] } | undefined {
  if (!run.dry_run) return undefined;
  const node = nodeAt(workflow, path);
  const mock = own(mocks, withoutIndexes(path));
  if (mock !== undefined) return { result: mock, simulated: "mock" };
  if (node.type === "WAIT") {
    return { result: (node.signal_schema && ANSWER_SCHEMA.examples[0]) || {}, simulated: "sample" };
  }
  const effects = node.type === "TASK" ? EFFECTS[node.task_type] : "none";
  if (effects === "repeatable") return { result: rehearsalOf(path, payload), simulated: "dry_run" };
  return effects === "once" ? { result: {}, simulated: "sample" } : undefined;
}

export const dryRunInvariants: Invariants<ObservedRun> = {
  *"a dry run calls nothing with effects, and asks nobody"(observed) {
    const { run, calls, events } = observed;
    for (const { nodeId } of calls) if (standInOf(observed, nodeId)) yield `${nodeId} was called`;
    if (run.dry_run && events.some(({ type }) => type === "node.waiting")) yield "a node waited";
  },

  *"simulated results are marked, and never reach a real run"(observed) {
    const { workflow, run, nodes, source } = observed;
    if (source?.evidence.run.dry_run && !run.dry_run) yield "it is real, and comes from a dry run";
    for (const [path, { status, simulated, inherited, task_id }] of nodes) {
      const earlier = inherited ? source?.evidence.run.nodes.find((it) => it.node_def_id === path) : undefined;
      const isRun = status === "completed" && (task_id !== null || nodeAt(workflow, path).type === "WAIT");
      const expected = (earlier ?? (isRun ? standInOf(observed, path) : undefined))?.simulated ?? null;
      yield* differences(`the mark of ${path}`, simulated, expected);
    }
  },
};
