import type { FrozenJson } from "../model/frozen-json";
import type { Link } from "../model/graph";
import type { Json } from "../model/json";
import type { NodeError, NodeStatus, Simulated, Usage } from "../model/run";
import type { Effects } from "../model/task-type";
import type { Plan, PlanNode, Role } from "./plan";

/**
 * One node in one run. A run is a tree of these: a slot's children are its sub-workflow's nodes, a `for_each`'s
 * children are its items, and the root is a slot that holds the workflow itself. Children are made when first needed.
 */
export class RunNode {
  readonly role: Role;

  /** Undefined until the node is reached. */
  status: NodeStatus | undefined = undefined;
  /** It has been reached and has not ended. */
  isActive = false;
  input: FrozenJson | null = null;
  output: FrozenJson | null = null;
  error: NodeError | null = null;
  /** It failed, and an `on_error` edge takes over. */
  handled = false;
  inherited = false;
  simulated: Simulated | undefined = undefined;
  usage: Usage | null = null;
  /** The receipts of its `task.once` calls by key, with undefined for one that is uncertain. */
  ledger: Map<string, FrozenJson | undefined> | undefined = undefined;
  /** For a WAIT: when it ends by itself, in Unix milliseconds. */
  dueMs: number | undefined = undefined;
  /** Every resource that it has waited for or held. */
  resources: readonly string[] | undefined = undefined;
  createdAt = 0;
  startedAt: number | null = null;
  completedAt: number | null = null;

  /** The number of the latest attempt. It is that attempt's token: a report with another number is stale. */
  attempts = 0;
  retries = 0;
  interruptions = 0;
  effects: Effects = "once";
  lease: number | undefined = undefined;
  queue: { remove(node: RunNode): void } | undefined = undefined;
  /** Its queue is one of ready tasks, and not that of timers. */
  isReady = false;
  ticket: object | undefined = undefined;

  undecidedEdges: number;
  takenEdges = 0;
  deadEdges = 0;
  /** It is due or active, so its parent cannot end. */
  isOpen = false;
  isOnWorklist = false;

  /** By position in the definition, or by item index. */
  children: (RunNode | undefined)[] = [];
  openChildren = 0;
  failedChildren = 0;
  /** A slot that will fail whatever else happens inside it. */
  isDoomed = false;
  /** The tasks at or below it that wait for a worker or a resource. */
  readyCount = 0;
  /** The tasks, conditions and timers below it that are active: all that can end with no one's answer. */
  busyCount = 0;
  /** Its share of `done_nodes`. */
  doneCount = 0;
  /** For a `for_each`: no item before this one is unreached. */
  nextItem = 0;

  private gathered: Json[] | undefined = undefined;
  private chosenKeys: Set<string> | undefined = undefined;

  constructor(
    readonly spec: PlanNode,
    readonly path: string,
    readonly parent: RunNode | undefined,
    /** Its index, if it is an item of a `for_each`. */
    readonly itemIndex: number | undefined,
  ) {
    this.role = spec.forEach && itemIndex === undefined ? "each" : spec.role;
    this.undecidedEdges = spec.vertex.incoming.length;
  }

  /** A slot's workflow. */
  get plan(): Plan {
    return this.spec.child as Plan;
  }

  /** The slot that it stands in. */
  get frame(): RunNode {
    return (this.itemIndex === undefined ? this.parent : this.parent?.parent) as RunNode;
  }

  get isApproval(): boolean {
    return this.role === "wait" && this.spec.definition.delay_ms === undefined;
  }

  /** It has ended in a way that decides its outgoing edges. */
  get isSettled(): boolean {
    return this.status === "completed" || this.status === "skipped" || this.handled;
  }

  /** The elements of a `for_each` that has started. */
  get elements(): Json[] {
    return (this.input as FrozenJson).value as Json[];
  }

  /** What later nodes read of it. */
  get result(): Json | undefined {
    if (this.handled) return { error: { ...(this.error as NodeError) } };
    if (this.status !== "completed") return undefined;
    if (this.output) return this.output.value;
    // Each item's result is stored once, on the item.
    this.gathered ??= this.children.map((item) => item?.result ?? null);
    return this.gathered;
  }

  /** Whether one of its outgoing edges is taken. */
  takes({ edge }: Link): boolean {
    if (edge.on_error) return this.handled;
    if (this.status !== "completed") return false;
    if (edge.condition_key === undefined) return true;
    this.chosenKeys ??= new Set((this.result as { keys: string[] }).keys);
    return this.chosenKeys.has(edge.condition_key);
  }

  /** The child at a position, or the item at an index. */
  child(position: number): RunNode {
    let child = this.children[position];
    if (child) return child;
    if (this.role === "each") {
      child = new RunNode(this.spec, `${this.path}[${position}]`, this, position);
    } else {
      const spec = this.plan.nodes[position] as PlanNode;
      child = new RunNode(
        spec,
        this.parent ? `${this.path}.${spec.definition.id}` : spec.definition.id,
        this,
        undefined,
      );
    }
    this.children[position] = child;
    return child;
  }

  /** One of a slot's nodes, if it has been made. */
  childNamed(id: string): RunNode | undefined {
    const vertex = this.plan.graph.byId.get(id);
    return vertex && this.children[vertex.position];
  }

  /** The node at a path below this one. */
  descendant(path: string): RunNode {
    let node: RunNode = this;
    for (const step of path.split(/[.[]/)) {
      const position = node.role === "each" ? Number.parseInt(step, 10) : node.plan.graph.byId.get(step)?.position;
      if (position === undefined) throw new Error(`The run's workflow has no node "${path}".`);
      node = node.child(position);
    }
    return node;
  }

  /** The node at a path that a caller gave, if it has been made. */
  find(path: string): RunNode | undefined {
    let node: RunNode | undefined = this;
    for (const step of path.split(/[.[]/)) {
      if (node?.role === "each") node = node.children[Number.parseInt(step, 10)];
      else node = node?.role === "slot" ? node.childNamed(step) : undefined;
    }
    return node?.path === path ? node : undefined;
  }

  /** The nodes at or below it that are running an attempt. */
  attemptsInside(): RunNode[] {
    if (this.lease !== undefined) return [this];
    return this.children.flatMap((child) => (child?.isActive ? child.attemptsInside() : []));
  }

  countReady(change: number): void {
    for (let node: RunNode | undefined = this; node; node = node.parent) node.readyCount += change;
  }
}
