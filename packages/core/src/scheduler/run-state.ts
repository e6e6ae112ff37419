import { addUsage } from "../model/add-usage";
import type { StoredEventDetails, StoredEventType } from "../model/events";
import { FrozenJson } from "../model/frozen-json";
import { closure, type Vertex } from "../model/graph";
import { getOwn, type Json, type JsonObject } from "../model/json";
import { hasEnded, type NodeStatus, type RunError, type RunStatus, type RunSummary } from "../model/run";
import { Agenda } from "./agenda";
import type { Plan } from "./plan";
import { HOLD_AFTER_CANCEL_MS } from "./resource-lines";
import { RunNode } from "./run-node";
import { Worklist } from "./worklist";

/** What never changes about a run. */
export interface RunHeader
  extends Omit<RunSummary, "status" | "error" | "total_nodes" | "done_nodes" | "completed_at"> {
  /** For a resumed run, the first run of its line, whose idempotency keys it keeps. */
  lineage_id: string | null;
  /** Only engines with this `owner` work on it. */
  owner?: string | undefined;
  /** The span that its start made, if tracing was on. */
  trace?: { traceId: string; spanId: string; traceFlags: number } | undefined;
}

/** One event, as the scheduler makes it and takes it. A run's state is the sum of its changes, and nothing else. */
export type Change = {
  [Type in StoredEventType]: {
    readonly type: Type;
    /** The root, for an event of the run itself. */
    readonly node: RunNode;
    readonly at: number;
    readonly detail: StoredEventDetails[Type];
    /** A payload, a slot's inputs, the elements of a `for_each`, or the run's inputs and material. */
    readonly input: FrozenJson | null;
    readonly output: FrozenJson | null;
  };
}[StoredEventType];

/** What a run was started with. */
export type Given = { inputs: JsonObject; material: JsonObject | null; mocks?: JsonObject };

export const INDEXES = /\[(?:0|[1-9]\d*)\]/g;
const BYTES_PER_EVENT = 400;

function bytesOf({ input, output }: Change): number {
  return BYTES_PER_EVENT + (input ? input.text.length : 0) + (output ? output.text.length : 0);
}

function memoryOf({ input, output, detail }: Change): number {
  const message = "error" in detail ? 2 * (detail.error?.message.length ?? 0) : 0;
  return BYTES_PER_EVENT + message + (input ? input.memory : 0) + (output ? output.memory : 0);
}

/** The top-level nodes that a partial run covers. Undefined stands for all. */
function scopeOf({ graph }: Plan, { target_node_id, start_node_id }: RunHeader): Set<Vertex> | undefined {
  const upstream = target_node_id === null ? undefined : closure(graph.byId.get(target_node_id) as Vertex, "upstream");
  if (start_node_id === null) return upstream;
  const downstream = closure(graph.byId.get(start_node_id) as Vertex, "downstream");
  return upstream ? new Set([...downstream].filter((vertex) => upstream.has(vertex))) : downstream;
}

/** A run in memory. `apply` is the only way to change it, and costs no more than the edges that a change decides. */
export class RunState {
  readonly root: RunNode;
  readonly agenda = new Agenda();
  readonly worklist = new Worklist();
  status: RunStatus = "pending";
  error: RunError | null = null;
  /** Its size, as `limits.runBytes` counts it. */
  bytes = 0;
  /** Roughly the memory that it takes once all its values have been read. */
  memory = 0;
  openApprovals = 0;
  private readonly scope: Set<Vertex> | undefined;
  private readonly scopeSize: number;
  private inheritedCount = 0;
  private activeTasks = 0;
  private activeWaits = 0;

  constructor(
    readonly header: RunHeader,
    readonly plan: Plan,
  ) {
    this.root = new RunNode(plan.root, "", undefined, undefined);
    this.scope = scopeOf(plan, header);
    this.scopeSize = this.scope
      ? plan.nodes.reduce((sum, { vertex, size }) => sum + (this.scope?.has(vertex) ? size : 0), 0)
      : plan.size;
  }

  get totalNodes(): number {
    return this.scopeSize - this.inheritedCount;
  }

  get doneNodes(): number {
    return this.root.doneCount - this.inheritedCount;
  }

  get given(): Given {
    return (this.root.input as FrozenJson).value as Given;
  }

  get hasOnlyWaits(): boolean {
    return this.activeWaits > 0 && this.activeTasks === 0;
  }

  /** When it must be looked at, in Unix milliseconds: 0 if it has moves left to make. */
  get dueMs(): number | undefined {
    return this.worklist.next() ? 0 : this.agenda.firstTimer()?.rank;
  }

  /** Where a task stands among those that wait. Lower goes first. */
  rankOf(node: RunNode): number {
    return 0 - this.header.priority - node.spec.priority;
  }

  /** Whether an `on_error` edge would take over if a node failed. */
  handlesFailureOf({ parent, spec }: RunNode): boolean {
    return (
      parent?.role === "slot" &&
      spec.vertex.outgoing.some(({ edge, target }) => edge.on_error && this.covers(parent, target))
    );
  }

  /** A mock whose path has no index stands for every item of a `for_each`. */
  mockOf({ path }: RunNode): FrozenJson | undefined {
    const mock = [path, path.replace(INDEXES, "")]
      .map((key) => getOwn(this.given.mocks, key))
      .find((it) => it !== undefined);
    return mock === undefined ? undefined : new FrozenJson(JSON.stringify(mock));
  }

  /** What `%inputs%` is inside a slot, or at the top. */
  inputsOf(frame: RunNode): Json {
    return frame === this.root ? this.given.inputs : (frame.input as FrozenJson).value;
  }

  /** Whether a vertex of a slot's workflow is part of this run. */
  covers(frame: RunNode, vertex: Vertex): boolean {
    return frame !== this.root || !this.scope || this.scope.has(vertex);
  }

  apply(change: Change): void {
    const { node, at } = change;
    if (node.status === undefined) node.createdAt = at;
    if (change.type !== "node.queued") this.bytes += bytesOf(change);
    if (change.type !== "node.queued" && change.type !== "node.log") this.memory += memoryOf(change);
    if (change.input) node.input = change.input;
    if (change.output && change.type !== "node.effect_settled") node.output = change.output;

    switch (change.type) {
      case "run.started":
        this.open(node, at);
        break;
      case "run.waiting":
        this.status = "waiting";
        break;
      case "run.running":
        this.status = "running";
        break;
      case "run.completed":
        this.endRun("completed", at);
        break;
      case "run.failed":
        this.error = change.detail.error;
        this.endRun("failed", at);
        break;
      case "run.cancelled":
        this.endRun("cancelled", at);
        break;
      case "node.queued":
        this.enqueue(node);
        break;
      case "node.interrupted":
        node.interruptions++;
        this.agenda.release(node);
        this.enqueue(node);
        break;
      case "node.blocked":
        this.agenda.dequeue(node);
        this.agenda.block(node, change.detail.resources, this.rankOf(node));
        this.setStatus(node, node.status ?? "pending");
        break;
      case "node.waiting":
        this.beginWait(node, change.detail.until, at);
        break;
      case "node.effect_begun":
        node.ledger = (node.ledger ?? new Map()).set(change.detail.key, undefined);
        break;
      case "node.effect_settled":
        if (change.output) node.ledger = (node.ledger ?? new Map()).set(change.detail.key, change.output);
        else node.ledger?.delete(change.detail.key);
        break;
      case "node.started":
        if (change.detail.lease === undefined) this.open(node, at);
        else this.beginAttempt(node, change.detail, at);
        break;
      case "node.retrying":
        node.retries++;
        node.error = change.detail.error;
        if (node.error.code === "task_interrupted") node.interruptions++;
        this.agenda.release(node);
        this.agenda.sleep(node, Math.round(change.detail.retry_at * 1000));
        break;
      case "node.completed":
        node.error = null;
        node.simulated = change.detail.simulated;
        this.end(node, "completed", at);
        break;
      case "node.failed":
        node.error = change.detail.error;
        node.handled = change.detail.handled;
        this.end(node, "failed", at);
        break;
      case "node.skipped":
        this.end(node, "skipped", at);
        break;
      case "node.cancelled":
        this.agenda.release(node, Math.round(at * 1000) + HOLD_AFTER_CANCEL_MS);
        this.end(node, "cancelled", at);
        break;
      case "node.inherited":
        this.inherit(node, change.detail);
        break;
      case "node.usage":
        node.usage = addUsage(node.usage, change.detail.usage);
        this.root.usage = addUsage(this.root.usage, change.detail.usage);
        break;
      case "node.log":
      case "node.prepared":
      case "node.items_inherited":
        break;
      default:
        throw new Error(`A newer release wrote the event "${(change as Change).type}". Upgrade this process.`);
    }
  }

  private endRun(status: RunStatus, at: number): void {
    this.status = status;
    this.setStatus(this.root, status);
    this.root.completedAt = at;
  }

  /** Starts a slot or a `for_each`. Inherited children may be there already. */
  private open(group: RunNode, at: number): void {
    group.startedAt = at;
    this.setStatus(group, "running");
    if (group.role === "slot") {
      for (const { vertex } of group.plan.firstNodes) group.child(vertex.position);
      for (const child of group.children) if (child) this.recount(child);
    }
    this.worklist.add(group);
  }

  private enqueue(node: RunNode): void {
    if (node.status) this.agenda.dequeue(node);
    this.agenda.enqueue(node, this.rankOf(node));
    this.setStatus(node, node.status ?? "pending");
  }

  private beginAttempt(node: RunNode, detail: StoredEventDetails["node.started"], at: number): void {
    this.agenda.release(node);
    this.agenda.hold(node, detail.lease as number, detail.resources);
    node.attempts = detail.attempt as number;
    node.effects = detail.effects ?? "once";
    node.startedAt ??= at;
    this.status = "running";
    this.setStatus(node, "running");
    this.reviewAncestors(node);
  }

  private beginWait(node: RunNode, until: number | null, at: number): void {
    node.startedAt = at;
    if (until !== null) {
      node.dueMs = Math.round(until * 1000);
      this.agenda.sleep(node, node.dueMs);
    }
    this.setStatus(node, "waiting");
    this.reviewAncestors(node);
  }

  private inherit(node: RunNode, record: StoredEventDetails["node.inherited"]): void {
    const doneBefore = this.root.doneCount;
    node.inherited = true;
    node.error = record.error;
    node.handled = record.handled;
    node.attempts = record.attempts;
    node.simulated = record.simulated;
    node.startedAt = record.started_at;
    this.end(node, record.status, record.completed_at);
    this.inheritedCount += this.root.doneCount - doneBefore;
  }

  private end(node: RunNode, status: NodeStatus, at: number | null): void {
    const parent = node.parent as RunNode;
    this.agenda.release(node);
    node.completedAt = at;
    this.setStatus(node, status);
    if (status === "failed" && !node.handled) {
      parent.failedChildren++;
      // An inherited failure was handled further out, perhaps by an edge that this run does not cover.
      if (!node.inherited && (parent.role === "slot" || !this.handlesFailureOf(parent))) node.frame.isDoomed = true;
    }
    if (node.isSettled && node.itemIndex === undefined) {
      this.countDone(node);
      node.spec.vertex.outgoing.forEach((link) => {
        const target = parent.child(link.target.position);
        if (link.decides && node.takes(link)) target.takenEdges++;
        else if (link.decides) target.deadEdges++;
        if (--target.undecidedEdges === 0) this.recount(target);
      });
    }
    this.reviewAncestors(node);
  }

  private setStatus(node: RunNode, status: NodeStatus): void {
    const wasActive = node.isActive;
    node.status = status;
    node.isActive = !hasEnded(status);
    if (!node.parent) return;
    if (wasActive !== node.isActive) this.countActive(node, wasActive ? -1 : 1);
    this.recount(node);
  }

  private countActive(node: RunNode, change: number): void {
    if (node.role === "slot" || node.role === "each") return;
    if (node.role === "wait") this.activeWaits += change;
    else this.activeTasks += change;
    if (node.isApproval) this.openApprovals += change;
    else for (let group = node.parent; group; group = group.parent) group.busyCount += change;
  }

  /** Keeps the parent's count of open children right, and puts a node that has become due on the worklist. */
  private recount(node: RunNode): void {
    const parent = node.parent as RunNode;
    const isDue = node.status === undefined && node.undecidedEdges === 0 && this.covers(parent, node.spec.vertex);
    const isOpen = isDue || node.isActive;
    if (isOpen !== node.isOpen) parent.openChildren += isOpen ? 1 : -1;
    node.isOpen = isOpen;
    if (isDue) this.worklist.add(node);
  }

  /** A slot may now be over, and a `for_each` at any level may have room for more items. */
  private reviewAncestors(node: RunNode): void {
    for (let group = node.parent; group; group = group.parent) this.worklist.add(group);
  }

  /** Counts all of a node that its children have not counted yet. What is inside a `for_each` never counts. */
  private countDone(settled: RunNode): void {
    const gain = settled.spec.size - settled.doneCount;
    settled.doneCount += gain;
    for (let node = settled; node.parent; node = node.parent) {
      if (node.parent.role === "each" || node.parent.isSettled || !this.covers(node.parent, node.spec.vertex)) return;
      node.parent.doneCount += gain;
    }
  }
}
