import { isDeepStrictEqual } from "node:util";
import { hasEnded } from "@fredica/core";
import { type NodeOutcome, type Prediction, predictRun, REJECTED } from "../reference/predict";
import { countNodes } from "../reference/scope";
import { scriptedOutcome } from "../workflows/script";
import { isWithin, nodeAt, relatives, type Workflow, workflowsIn } from "../workflows/workflow";
import { standInOf } from "./dry-runs";
import { differences, type Invariants, type ObservedRun, observe } from "./evidence";

/**
 * The model is told only what chance decides: which tasks were lost with their process, how many attempts each took,
 * which effects were left uncertain, what became of each approval, and which failure came first.
 * Other invariants check that those are allowed.
 */
function predictionFor(observed: ObservedRun): Prediction {
  const { workflow, run, nodes, isFirstRun } = observed;
  const failedWith = (path: string, code: string): boolean =>
    nodes.get(path)?.status === "failed" && nodes.get(path)?.error?.code === code;
  const inherited = new Map<string, NodeOutcome>();
  for (const [path, node] of nodes) if (node.inherited && node.outcome) inherited.set(path, node.outcome);
  return predictRun(workflow, {
    target_node_id: run.target_node_id,
    start_node_id: run.start_node_id,
    inherited,
    failedFirst: (path) => nodes.get(path)?.status === "failed",
    isLost: (path) => failedWith(path, "task_interrupted"),
    perform(path, payload, node) {
      if (failedWith(path, "effect_uncertain")) return { code: "effect_uncertain" };
      const last = { retries: node.max_retries ?? 0, isFirstRun, attempt: nodes.get(path)?.attempts ?? 0 };
      return standInOf(observed, path, payload) ?? scriptedOutcome(path, payload, last);
    },
    answer(path, { delay_ms, timeout_ms }) {
      if (run.dry_run || delay_ms !== undefined) return standInOf(observed, path);
      if (timeout_ms !== undefined && failedWith(path, "wait_timeout")) return { code: "wait_timeout" };
      if (failedWith(path, REJECTED)) return { code: REJECTED };
      const record = nodes.get(path);
      return record?.status === "completed" ? { result: record.result } : undefined;
    },
  });
}

export const outcomeInvariants: Invariants<ObservedRun> = {
  *"every run ends"({ run }) {
    if (!hasEnded(run.status)) yield `it is ${run.status}`;
    for (const { node_def_id, status } of run.nodes) if (!hasEnded(status)) yield `${node_def_id} is ${status}`;
  },

  *"the outcome is the model's"(observed) {
    const { run, nodes } = observed;
    const predicted = predictionFor(observed);
    const isCancelled = run.status === "cancelled";
    for (const path of new Set([...predicted.nodes.keys(), ...nodes.keys()])) {
      const [actual, expected] = [nodes.get(path), predicted.nodes.get(path)];
      const mayBeUnfinished = expected && (isCancelled || predicted.mayBeCutShort.has(path));
      const isUnfinished = !actual || (actual.status === "cancelled" && expected?.status !== "skipped");
      if (actual?.inherited || (mayBeUnfinished && isUnfinished)) continue;
      yield* differences(path, actual?.outcome ?? actual?.status, expected);
    }
    if (isCancelled) return;
    const error = run.error && { code: run.error.code, node_id: run.error.node_id };
    yield* differences(
      "the end",
      [run.status, error, run.output],
      [predicted.status, predicted.error, predicted.output],
    );
  },

  *"the context holds the top-level results"({ run, nodes }) {
    const entries = [...nodes.values()]
      .filter(({ node_def_id, isSettled, status }) => isSettled && status !== "skipped" && !/[.[]/.test(node_def_id))
      .map(({ node_def_id, status, result, error }) => [node_def_id, status === "failed" ? { error } : result]);
    yield* differences("the context", run.context, Object.fromEntries(entries));
  },

  *"done_nodes and total_nodes are right"({ workflow, run, nodes }) {
    const { total_nodes, done_nodes } = run;
    const settled = new Map([...nodes].filter(([, node]) => node.isSettled));
    yield* differences("the count", { total_nodes, done_nodes }, countNodes(workflow, run, settled));
    if (run.status === "completed") yield* differences("done_nodes", done_nodes, total_nodes);
  },

  *"a run inherits all that was settled, and nothing else"({ workflow, run, nodes, source }) {
    const earlier = source ? [...observe(source.evidence).nodes] : [];
    const afresh = source?.isResumed ? [] : [...relatives(workflow.definition, run.start_node_id ?? "", "descendants")];
    // A resume keeps what was settled inside an unfinished slot too. A start takes whole top-level nodes.
    const kept = earlier
      .filter(([path, { isSettled }]) => isSettled && (source?.isResumed || !/[.[]/.test(path)))
      .map(([path]) => path)
      .filter((path) => !afresh.includes(path));
    // Of a slot that has run and whose workflow has changed since, only its own record is kept.
    const inSlot = (of: Workflow, path: string): unknown => workflowsIn(of, nodeAt(of, path));
    const whole = kept.filter(
      (path) =>
        nodes.get(path)?.status === "skipped" ||
        isDeepStrictEqual(inSlot(workflow, path), inSlot(source?.evidence.workflow ?? workflow, path)),
    );
    const expected = new Map(
      earlier.filter(([path]) => kept.includes(path) || whole.some((outer) => isWithin(path, outer))),
    );
    for (const [path, { status, outcome }] of expected) {
      const node = nodes.get(path);
      yield* differences(path, [node?.inherited, node?.status, node?.outcome], [true, status, outcome]);
    }
    for (const [path, { inherited, status }] of nodes) {
      const isDeduced = source?.isResumed === false && status === "skipped" && !afresh.includes(path);
      if (inherited && !expected.has(path) && !isDeduced) yield `${path} is inherited from nowhere`;
    }
  },
};
