import { FredicaError } from "../model/errors";
import { FrozenJson } from "../model/frozen-json";
import { closure, handlesErrors, joinAdmits, type Vertex } from "../model/graph";
import { getOwn, isObject, type Json } from "../model/json";
import type { NodeError, NodeStatus } from "../model/run";
import { didYouMean, quote, quoteAll } from "../model/suggest";
import { rejectionIn } from "../model/verdict";
import { rulesOf } from "./nodes/index";
import { settleEffect } from "./outside-effects";
import type { PlanNode } from "./plan";
import type { RunNode } from "./run-node";
import type { RunState } from "./run-state";
import { NO_DETAIL, type Step } from "./step";

/** What a person has found out about an uncertain effect. */
export interface Settlement {
  readonly node_id: string;
  readonly key: string;
  readonly happened: boolean;
  readonly receipt: FrozenJson;
}

/** Ends the opening of a resume, once it has what it keeps. `late` is what earlier runs have heard of its effects. */
export function settleEffects(step: Step, given: readonly Settlement[], late: readonly Settlement[]): void {
  const isNews = ({ node_id, key, happened }: Settlement): boolean =>
    step.state.root.find(node_id)?.ledger?.has(key) === true &&
    (happened || !given.some((other) => other.node_id === node_id && other.key === key));
  for (const { node_id, key, happened, receipt } of [...late.filter(isNews), ...given]) {
    const node = step.state.root.find(node_id);
    // Its receipt may have come while the person was looking.
    if (node?.ledger?.get(key)) {
      if (happened) continue;
      const message = `settle says that the effect ${quote(key)} of ${quote(node_id)} did not happen, but it has a receipt by now. Resume without settling it.`;
      throw new FredicaError("invalid_request", message, { node_id, key });
    }
    if (!node?.ledger?.has(key)) {
      const message = `settle names the effect ${quote(key)} of ${quote(node_id)}, which has no such uncertain effect. Each node's record lists its effects.`;
      throw new FredicaError("invalid_request", message, { node_id, key });
    }
    settleEffect(step, node, key, happened ? receipt : null);
  }
  requirePredecessors(step.state);
}

/** Keeps all that an ended run of the same plan settled, down to single items, the nodes inside slots, and effects. */
export function keepSettled(step: Step, source: RunNode, target: RunNode): void {
  for (const [position, child] of source.children.entries()) {
    if (!child) continue;
    if (child.isSettled) copyTree(step, child, target.child(position));
    else if (child.ledger) copyLedger(step, child, target.child(position));
    else if (holdsSettled(child)) {
      if (child.role === "each") step.record("node.items_inherited", target.child(position), NO_DETAIL, child.input);
      keepSettled(step, child, target.child(position));
    }
  }
}

export function holdsSettled(group: RunNode): boolean {
  return group.children.some((child) => child && (child.isSettled || child.ledger || holdsSettled(child)));
}

export function copyLedger(step: Step, source: RunNode, target: RunNode): void {
  for (const [key, receipt] of source.ledger ?? []) {
    if (receipt) step.record("node.effect_settled", target, { key, happened: true }, null, receipt);
    else step.record("node.effect_begun", target, { key });
  }
}

/** Takes the nodes that are not the start node or after it from `context`, or else from another run. */
export function inheritForStart(
  step: Step,
  source: RunState | undefined,
  context: Readonly<Record<string, FrozenJson>>,
): void {
  const { plan, header, root } = step.state;
  const { byId } = plan.graph;
  for (const id of Object.keys(context)) {
    if (byId.has(id)) continue;
    throw new FredicaError(
      "invalid_request",
      `context has ${quote(id)}, which is not a node.${didYouMean(id, byId.keys())}`,
    );
  }

  const start = byId.get(header.start_node_id as string) as Vertex;
  inheritOutside(step, closure(start, "downstream"), source, context);
  requirePredecessors(step.state);
  if (source && !header.dry_run) refusePastRejection(root.child(start.position), source, context);
}

/** A start node runs whatever its edges say, and so it must not be what a person has refused. */
function refusePastRejection(start: RunNode, source: RunState, context: object): void {
  const { vertex } = start.spec;
  if (joinAdmits(vertex.node, start.takenEdges, start.deadEdges)) return;
  for (const { node } of closure(vertex, "upstream")) {
    const refused =
      node !== vertex.node && !Object.hasOwn(context, node.id) && refusalIn(source.root.childNamed(node.id));
    if (!refused) continue;
    const message = `${quote(start.path)} was skipped, as ${quote(refused.path)} was not approved. Start at ${quote(node.id)} to ask again.`;
    throw new FredicaError("not_approved", message, { node_id: refused.path });
  }
}

/** An approval at or below a node that was rejected, or that timed out. */
function refusalIn(node: RunNode | undefined): RunNode | undefined {
  if (!node?.isApproval) return node?.children.map(refusalIn).find(Boolean);
  return node.handled || rejectionIn(node.result, node.spec.definition.signal_schema) ? node : undefined;
}

/** Inherits the top-level nodes that are not to run `afresh`. */
export function inheritOutside(
  step: Step,
  afresh: ReadonlySet<Vertex>,
  source: RunState | undefined,
  context: Readonly<Record<string, FrozenJson>>,
): void {
  const { plan, root } = step.state;
  for (const vertex of plan.graph.sorted) {
    if (afresh.has(vertex)) continue;
    const node = root.child(vertex.position);
    const given = Object.hasOwn(context, node.path) ? context[node.path] : undefined;
    const earlier = source && counterpart(source, node);
    if (given !== undefined) inheritGiven(step, node, given);
    else if (earlier && earlier.status !== "skipped") inheritEarlier(step, earlier, node);
    else if (node.undecidedEdges > 0 ? earlier : !joinAdmits(vertex.node, node.takenEdges, node.deadEdges)) {
      inheritSkipped(step, node);
    }
  }
}

export function inheritSkipped(step: Step, node: RunNode): void {
  inherit(step, node, "skipped", null, null);
  if (node.role === "slot") for (const position of node.plan.nodes.keys()) inheritSkipped(step, node.child(position));
}

/** The settled node of the same id in a run of perhaps another version, if its record still makes sense. */
function counterpart(source: RunState, node: RunNode): RunNode | undefined {
  const earlier = source.root.childNamed(node.path);
  if (!earlier?.isSettled || !standsFor(earlier, node)) return undefined;
  return earlier.handled && !handlesErrors(node.spec.vertex) ? undefined : earlier;
}

/** A task may have grown into a slot. Later nodes read only the result of either. */
function standsFor(earlier: RunNode, node: RunNode): boolean {
  const wasTask = earlier.role === "attempt" && earlier.spec.definition.type === "TASK";
  return rulesOf(earlier) === rulesOf(node) || (wasTask && node.role === "slot");
}

function inheritEarlier(step: Step, earlier: RunNode, node: RunNode): void {
  if (earlier.spec.child?.parts.key === node.spec.child?.parts.key) copyTree(step, earlier, node);
  else if (earlier.handled) inherit(step, node, "failed", earlier.error, null);
  else inherit(step, node, "completed", null, new FrozenJson(JSON.stringify(earlier.result)));
}

function inheritGiven(step: Step, node: RunNode, frozen: FrozenJson): void {
  const given = frozen.value;
  const error = handlesErrors(node.spec.vertex) ? asFailure(given) : undefined;
  if (error) {
    inherit(step, node, "failed", error, null);
    return;
  }
  const fault = rulesOf(node).faultOfGiven?.(given);
  if (fault) {
    const message = `context has the ${node.spec.definition.type} ${quote(node.path)}, whose result ${fault}.`;
    throw new FredicaError("invalid_request", message);
  }
  inherit(step, node, "completed", null, frozen);
}

/** Recognises the context entry of a handled failure. */
function asFailure(entry: Json): NodeError | undefined {
  if (!isObject(entry) || Object.keys(entry).length !== 1) return undefined;
  const [code, message] = [getOwn(entry.error, "code"), getOwn(entry.error, "message")];
  return typeof code === "string" && typeof message === "string" ? { code, message } : undefined;
}

function inherit(
  step: Step,
  node: RunNode,
  status: NodeStatus,
  error: NodeError | null,
  result: FrozenJson | null,
): void {
  const record = { status, error, handled: error !== null, attempts: 0, started_at: null, completed_at: step.at };
  step.record("node.inherited", node, record, null, result);
}

export function copyTree(step: Step, source: RunNode, target: RunNode): void {
  const { status, error, handled, attempts, startedAt, completedAt, simulated } = source;
  if (status === undefined) return;
  const record = { status, error, handled, attempts, started_at: startedAt, completed_at: completedAt, simulated };
  step.record("node.inherited", target, record, source.input, source.output);
  copyLedger(step, source, target);
  if (source.role !== target.role) return;
  for (const child of source.children) {
    // Another version may have its nodes in another order.
    const position = child && (child.itemIndex ?? target.plan.graph.byId.get(child.spec.definition.id)?.position);
    if (child && position !== undefined) copyTree(step, child, target.child(position));
  }
}

function requirePredecessors(state: RunState): void {
  const { root, plan } = state;
  const isMissing = (vertex: Vertex | undefined): boolean =>
    vertex !== undefined && !state.covers(root, vertex) && !root.children[vertex.position]?.isSettled;
  const missing = new Set<string>();
  for (const spec of plan.nodes) {
    if (!state.covers(root, spec.vertex) || root.children[spec.vertex.position]?.inherited) continue;
    for (const { source } of spec.vertex.incoming) if (isMissing(source)) missing.add(source.node.id);
    for (const ids of neededResults(spec)) {
      if (ids.every((id) => isMissing(plan.graph.byId.get(id)))) missing.add(ids[0] as string);
    }
  }
  if (missing.size === 0) return;
  const message = `The run needs the results of ${quoteAll([...missing])}. Pass a from_run_id or a context that has them, or start from an earlier node.`;
  throw new FredicaError("start_context_missing", message, { missing: [...missing] });
}

/** For each read with no way out, the nodes of which at least one must have a result. */
function* neededResults({ payload, forEach, outputMapping, resources, condition }: PlanNode): Iterable<string[]> {
  for (const template of [payload, forEach, outputMapping, resources]) {
    for (const { references, literal } of template?.placeholders ?? []) {
      const readsOnlyNodes = references.every(({ namespace, path }) => namespace === "context" && path.length > 0);
      if (readsOnlyNodes && literal === undefined) yield references.map(({ path }) => path[0] as string);
    }
  }
  for (const { root, path, insists } of condition?.reads ?? [])
    if (root === "ctx" && insists) yield [path[0] as string];
}
