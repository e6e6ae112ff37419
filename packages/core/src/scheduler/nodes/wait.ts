import { FredicaError } from "../../model/errors";
import { FrozenJson } from "../../model/frozen-json";
import { sampleOf } from "../../model/sample";
import { didYouMean, quote, quoteAll } from "../../model/suggest";
import { rejectionIn } from "../../model/verdict";
import { EMPTY_OBJECT, freezePayload, sentenceOf } from "../payload";
import type { PlanNode } from "../plan";
import { wouldIgnoreRejection } from "../rejection";
import type { RunNode } from "../run-node";
import { REJECTED, type Step } from "../step";
import type { NodeRules } from "./node-rules";

/** The last millisecond of the year 9999. Later times would not come back whole from Unix seconds. */
const LATEST_MS = 253_402_300_799_999;

export const wait: NodeRules = {
  role: "wait",
  takesMocks: true,
  start(step, node) {
    const { delay_ms, timeout_ms, signal_schema } = node.spec.definition;
    const question = step.fitted(freezePayload(node, step.scopeOf(node)));
    // A host may tell a person of each `node.waiting`, so a dry run has none.
    if (step.state.header.dry_run) {
      const mock = step.state.mockOf(node);
      if (mock && failIfRejected(step, node, mock)) return;
      const result = mock ?? new FrozenJson(JSON.stringify(sampleOf(signal_schema)));
      step.record("node.completed", node, { simulated: mock ? "mock" : "sample" }, question, result);
      return;
    }
    const lastsMs = delay_ms ?? timeout_ms;
    const until = lastsMs === undefined ? null : Math.min(Math.ceil(step.nowMs + lastsMs), LATEST_MS) / 1000;
    step.record("node.waiting", node, { until, asks: node.isApproval }, question);
  },
  onTime(step, node) {
    const message = `No answer came within its timeout_ms (${node.spec.definition.timeout_ms}).`;
    if (node.isApproval) step.fail(node, { code: "wait_timeout", message });
    else step.complete(node, EMPTY_OBJECT);
  },
};

/** Completes an approval with a value, or gives the reason why it cannot. */
export function answerWait(step: Step, path: string, value: FrozenJson): FredicaError | undefined {
  const node = step.state.root.find(path);
  const isOpen =
    node?.isApproval && node.status === "waiting" && !(node.dueMs !== undefined && node.dueMs <= step.nowMs);
  if (!isOpen) {
    const message = `The node ${quote(path)} ${whyClosed(node, step.state.plan.findByPath(path))}.${otherApprovals(step.state.root, path)}`;
    return new FredicaError("signal_conflict", message, { node_id: path, status: node?.status ?? null });
  }
  const errors = node.spec.portChecks.get(node.spec.definition.signal_schema)?.(value.value) ?? [];
  if (errors.length > 0) {
    const message = `The value does not fit the signal_schema of ${quote(path)}: ${sentenceOf(errors)}`;
    return new FredicaError("invalid_signal", message, { errors });
  }
  const refusal = step.whyNoRoom(value);
  if (refusal) return refusal;
  if (!failIfRejected(step, node, value)) step.complete(node, value);
  return undefined;
}

/** A rejection fails its node, unless the workflow decides for itself what follows. The answer is kept either way. */
function failIfRejected(step: Step, node: RunNode, answer: FrozenJson): boolean {
  const verdict = node.isApproval && rejectionIn(answer.value, node.spec.definition.signal_schema);
  if (!verdict || !wouldIgnoreRejection(node, verdict)) return false;
  const message =
    "It was rejected, so the steps after it did not run. To do something else after a rejection, put a CONDITION on the answer after it.";
  step.fail(node, { code: REJECTED, message }, answer);
  return true;
}

function whyClosed(node: RunNode | undefined, spec: PlanNode | undefined): string {
  if (!spec) return "does not exist";
  if (spec.role !== "wait" || spec.definition.delay_ms !== undefined) return "is not an approval";
  if (!node?.status) return "has not been reached";
  if (node.status === "completed") return "has been answered already";
  return node.status === "skipped" || node.status === "cancelled" ? `was ${node.status}` : "is past its timeout";
}

function otherApprovals(root: RunNode, path: string): string {
  const inside = (group: RunNode): string[] =>
    group.children.flatMap((child) => (child?.isActive ? (child.isApproval ? [child.path] : inside(child)) : []));
  const open = inside(root).filter((other) => other !== path);
  return open.length === 0 ? "" : didYouMean(path, open) || ` The run waits for ${quoteAll(open)}.`;
}
