import type {
  ConditionNode,
  DefinitionInput,
  EdgeInput,
  Json,
  JsonObject,
  SubWorkflowNode,
  TaskNode,
  WaitNode,
  WorkflowNode,
} from "@fredica/core";
import { childOf, isWithin, type Workflow } from "../workflows/workflow";
import { evaluate, Failure, own, render, Unanswered } from "./expressions";
import { type PartialRun, scopeOf } from "./scope";

// The rules of a run as one recursion, with no time, queue or state. It imports no code from the engine.

export type NodeOutcome =
  | { readonly status: "completed"; readonly result: Json }
  | { readonly status: "failed"; readonly code: string; readonly handled: boolean }
  | { readonly status: "skipped" }
  /** It waits for an answer for as long as the run lasts. */
  | { readonly status: "cancelled" };

export type Ending = { result: Json } | { code: string };

export interface PredictOptions extends PartialRun {
  /** How a task ends, after all its retries. */
  perform(path: string, payload: JsonObject, node: TaskNode): Ending;
  /** How a WAIT ends, or undefined if it never does. By default a timer gives `{}`, and no approval is answered. */
  answer?(path: string, node: WaitNode): Ending | undefined;
  /** By path: the records that the run takes from another. */
  readonly inherited?: ReadonlyMap<string, NodeOutcome>;
  /** Whether a task or a condition failed because its process died. */
  isLost?(path: string): boolean;
  /** Under `fail_fast` any failure may come first. This says which did. */
  failedFirst?(path: string): boolean;
}

export interface Prediction {
  readonly status: "completed" | "failed" | "waiting";
  readonly error: { code: string; node_id: string | null } | null;
  readonly output: Json;
  /** By path: every node that is reached, but for the inherited ones. */
  readonly nodes: ReadonlyMap<string, NodeOutcome>;
  /** The paths that `fail_fast` may cancel, or keep from being reached. */
  readonly mayBeCutShort: ReadonlySet<string>;
}

/** What a run must come to, in whatever order its tasks finish. */
export function predictRun(workflow: Workflow, options: PredictOptions): Prediction {
  const { definition, inputs } = workflow;
  const record: Findings = { workflow, options, nodes: new Map(), mayBeCutShort: new Set() };
  const top = new Frame(record, definition, "", inputs, options);
  const { nodes, mayBeCutShort } = record;
  let error: Prediction["error"] = top.run();
  let output: Json = null;
  if (!error && top.isWaiting) return { status: "waiting", error, output, nodes, mayBeCutShort };
  try {
    if (!error && definition.output !== undefined) output = render(definition.output, top.names);
  } catch (thrown) {
    if (!options.target_node_id) error = { code: codeOf(thrown), node_id: null };
  }
  return { status: error ? "failed" : "completed", error, output, nodes, mayBeCutShort };
}

interface Findings {
  readonly workflow: Workflow;
  readonly options: PredictOptions;
  readonly nodes: Map<string, NodeOutcome>;
  readonly mayBeCutShort: Set<string>;
}

export const REJECTED = "approval_rejected";

/** The first of some failures, where a rejection comes before any other. */
function firstOf<Failed extends { code: string }>(failures: readonly Failed[]): Failed | undefined {
  return failures.find(({ code }) => code === REJECTED) ?? failures[0];
}

function codeOf(thrown: unknown): string {
  if (thrown instanceof Failure) return thrown.code;
  throw thrown;
}

function resultOrThrow(ending: Ending | undefined): Json {
  if (!ending) throw new Unanswered();
  if ("code" in ending) throw new Failure(ending.code);
  return ending.result;
}

const hasHandles = (edge: EdgeInput): boolean => edge.source_handle !== undefined;

/** The workflow itself, or a sub-workflow in one slot. */
class Frame {
  readonly names: { context: JsonObject; inputs: Json };
  private readonly edges: readonly EdgeInput[];
  private readonly scope: readonly WorkflowNode[];
  /** Undefined for a node that is never reached. */
  private readonly outcomes = new Map<string, NodeOutcome | undefined>();

  constructor(
    private readonly findings: Findings,
    private readonly definition: DefinitionInput,
    private readonly prefix: string,
    inputs: Json,
    private readonly partial: PartialRun = {},
  ) {
    this.names = { context: {}, inputs };
    this.edges = definition.edges ?? [];
    this.scope = scopeOf(definition, partial);
  }

  get isWaiting(): boolean {
    return [...this.outcomes.values()].some((outcome) => outcome?.status === "cancelled");
  }

  /** Gives the failure that fails the frame, if there is one. Its open approvals do not hold that up. */
  run(): { code: string; node_id: string } | null {
    const { options, nodes, mayBeCutShort } = this.findings;
    // First, as a node may read an inherited result that no chain of edges leads back to.
    for (const { id } of this.definition.nodes) if (options.inherited?.has(this.prefix + id)) this.outcomeOf(id);
    const failures = this.definition.nodes.flatMap(({ id }) => {
      const outcome = this.outcomeOf(id);
      return outcome?.status === "failed" && !outcome.handled ? [{ code: outcome.code, node_id: id }] : [];
    });
    if (!failures[0] || !this.definition.fail_fast) return firstOf(failures) ?? null;
    const first = failures.find(({ node_id }) => options.failedFirst?.(this.prefix + node_id)) ?? failures[0];
    for (const path of nodes.keys()) {
      if (path.startsWith(this.prefix) && !isWithin(path, this.prefix + first.node_id)) mayBeCutShort.add(path);
    }
    return first;
  }

  private outcomeOf(id: string): NodeOutcome | undefined {
    if (this.outcomes.has(id)) return this.outcomes.get(id);
    const node = this.scope.find((each) => each.id === id);
    const outcome = this.findings.options.inherited?.get(this.prefix + id) ?? (node && this.decide(node));
    this.outcomes.set(id, outcome);
    if (outcome?.status === "completed") this.names.context[id] = outcome.result;
    if (outcome?.status === "failed") this.names.context[id] = { error: { code: outcome.code } };
    return outcome;
  }

  private stateOf(edge: EdgeInput): "taken" | "dead" | "undecided" {
    const source = this.outcomeOf(edge.source_node_id);
    if (!source || source.status === "cancelled" || (source.status === "failed" && !source.handled)) return "undecided";
    if (source.status === "skipped") return "dead";
    if (source.status === "failed") return edge.on_error ? "taken" : "dead";
    const isChosen = !edge.condition_key || (own(source.result, "keys") as string[]).includes(edge.condition_key);
    return !edge.on_error && isChosen ? "taken" : "dead";
  }

  private decide(node: WorkflowNode): NodeOutcome | undefined {
    const path = this.prefix + node.id;
    const incoming = this.edges.filter((edge) => edge.target_node_id === node.id);
    if (incoming.some((edge) => this.stateOf(edge) === "undecided")) return undefined;
    const deciding = incoming.every(hasHandles) ? incoming : incoming.filter((edge) => !hasHandles(edge));
    const taken = deciding.filter((edge) => this.stateOf(edge) === "taken").length;
    const runs = deciding.length === 0 || (node.join === "all" ? taken === deciding.length : taken > 0);
    if (!runs && node.id !== this.partial.start_node_id) return this.skip(node, path);

    const isHandled = this.edges.some(
      (edge) =>
        edge.source_node_id === node.id && edge.on_error && this.scope.some((it) => it.id === edge.target_node_id),
    );
    return this.attempt(path, isHandled, () =>
      "for_each" in node ? this.repeat(node, path, isHandled) : this.resultOf(node, path, this.names),
    );
  }

  private skip(node: WorkflowNode, path: string): NodeOutcome {
    const skipped = { status: "skipped" } as const;
    this.findings.nodes.set(path, skipped);
    const inside = "for_each" in node ? undefined : childOf(this.findings.workflow, node);
    for (const inner of inside?.nodes ?? []) this.skip(inner, `${path}.${inner.id}`);
    return skipped;
  }

  private attempt(path: string, handled: boolean, work: () => Json): NodeOutcome {
    let outcome: NodeOutcome;
    try {
      outcome = { status: "completed", result: work() };
    } catch (thrown) {
      const code = thrown instanceof Unanswered ? undefined : codeOf(thrown);
      outcome = code ? { status: "failed", code, handled: handled && code !== REJECTED } : { status: "cancelled" };
    }
    this.findings.nodes.set(path, outcome);
    return outcome;
  }

  private repeat(node: TaskNode | SubWorkflowNode, path: string, isHandled: boolean): Json {
    const items = render(node.for_each as Json, this.names);
    if (!Array.isArray(items)) throw new Failure("for_each_not_array");
    const outcomes: NodeOutcome[] = [];
    let waiting = 0;
    for (const [index, item] of items.entries()) {
      if (waiting === node.max_parallel) break;
      const itemPath = `${path}[${index}]`;
      const work = (): Json => this.resultOf(node, itemPath, { ...this.names, item, index });
      const outcome = this.findings.options.inherited?.get(itemPath) ?? this.attempt(itemPath, false, work);
      if (outcome.status === "cancelled") waiting++;
      outcomes.push(outcome);
    }
    const failure = firstOf(outcomes.filter((outcome) => outcome.status === "failed"));
    // While its failure can be handled, the other items' answers are still wanted.
    if (waiting > 0 && (!failure || isHandled)) throw new Unanswered();
    if (failure) throw new Failure(failure.code);
    return outcomes.map((outcome) => (outcome.status === "completed" ? outcome.result : null));
  }

  private resultOf(node: WorkflowNode, path: string, names: JsonObject): Json {
    const isWorkersJob = node.type === "TASK" || node.type === "CONDITION";
    if (isWorkersJob && this.findings.options.isLost?.(path)) throw new Failure("task_interrupted");
    switch (node.type) {
      case "TASK":
        return resultOrThrow(this.findings.options.perform(path, this.fill(node, node.payload_tpl, names), node));
      case "WAIT":
        this.fill(node, node.payload_tpl, names);
        return resultOrThrow(
          this.findings.options.answer?.(path, node) ?? (node.delay_ms === undefined ? undefined : { result: {} }),
        );
      case "CONDITION":
        return { keys: this.branch(node) };
      case "MERGE":
        return this.fill(node, node.payload_tpl, names);
      case "SUB_WORKFLOW":
        return this.expand(node, path, names);
      default:
        throw new Error(`The reference model has no rule for the node "${path}".`);
    }
  }

  /** Each field comes from a taken edge, else from the template, else from the run's input of a declared port's name. */
  private fill(node: WorkflowNode, template: Json | undefined, names: JsonObject): JsonObject {
    const feeds = this.edges.filter(
      (edge) => edge.target_node_id === node.id && hasHandles(edge) && this.stateOf(edge) === "taken",
    );
    if (new Set(feeds.map((edge) => edge.target_handle)).size < feeds.length) throw new Failure("port_conflict");
    const fields: JsonObject = {};
    const offer = (name: string, find: () => Json | undefined): void => {
      const value = Object.hasOwn(fields, name) ? undefined : find();
      if (value !== undefined) fields[name] = value;
    };
    for (const { source_node_id, source_handle = "", target_handle = "" } of feeds) {
      offer(target_handle, () => own(this.names.context[source_node_id], source_handle));
    }
    for (const [name, part] of Object.entries(template ?? {})) offer(name, () => render(part, names));
    for (const { name, required } of (node.type === "TASK" && node.inputs) || []) {
      offer(name, () => own(this.names.inputs, name));
      if (required && !Object.hasOwn(fields, name)) throw new Failure("payload_invalid");
    }
    return fields;
  }

  private branch({ id, condition_expr }: ConditionNode): string[] {
    const value = evaluate(condition_expr, { ctx: this.names.context, inputs: this.names.inputs });
    const hasEdge = (key: string): boolean =>
      this.edges.some((edge) => edge.source_node_id === id && edge.condition_key === key);
    const picked = [value].flat().map(String);
    const matches = [...new Set(picked)].filter(hasEdge);
    if (matches.length > 0) return matches;
    if (hasEdge("default")) return ["default"];
    if (typeof value === "boolean" || picked.length === 0) return [];
    throw new Failure("condition_unmatched");
  }

  private expand(node: SubWorkflowNode, path: string, names: JsonObject): Json {
    const child = childOf(this.findings.workflow, node) as DefinitionInput;
    const inner = new Frame(this.findings, child, `${path}.`, this.fill(node, node.input_mapping, names));
    const failure = inner.run();
    if (failure) throw new Failure(failure.code);
    if (inner.isWaiting) throw new Unanswered();
    if (node.output_mapping) return render(node.output_mapping, { ...names, sub: inner.names.context });
    return render(child.output ?? {}, inner.names);
  }
}
