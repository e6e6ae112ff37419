import type { DefinitionInput, EdgeInput, JsonObject, TaskNode, WorkflowNode } from "@fredica/core";
import type * as fc from "fast-check";
import { ANSWER_SCHEMA, EFFECTS } from "./script";
import { type GraphSketch, type NodeSketch, pick, type ReadSketch, sketchArbitrary } from "./sketch";
import { relatives, type Workflow } from "./workflow";

export interface WorkflowArbitraryOptions {
  /** Of the top level. Default 8. */
  maxNodes?: number;
  /** The `timeout_ms` of the tasks that are scripted to hang. Without it, none is. */
  timeoutMs?: number;
  /** Draws delays, and approvals to be answered with `{ value: integer }`. Without it, each WAIT ends at once. */
  waits?: boolean;
}

/** Ids that begin alike, in several scripts, and one that every object has. */
const IDS = ["a", "a1", "b", "步骤", "constructor", "c-d", "7", "e_f"];
const PORTS = ["port", "spare"];
const BOOLEAN_KEYS = ["true", "false", "true", "default"];
const NAMED_KEYS = ["x", "y", "x", "y", "default"];

/** Each takes the source of a number. */
const CONDITIONS: readonly { keys: string[]; expression(number: string): string }[] = [
  { keys: BOOLEAN_KEYS, expression: (number) => `${number} % 2 === 0` },
  { keys: BOOLEAN_KEYS, expression: (number) => `${number} % 3 !== 0` },
  { keys: NAMED_KEYS, expression: (number) => `["x", "y", "x", "z"][${number} % 4]` },
  { keys: NAMED_KEYS, expression: (number) => `[["x", "y"], ["y", "z"], []][${number} % 3]` },
  { keys: BOOLEAN_KEYS, expression: (number) => `[[true], [false], [7], null][${number} % 4][0]` },
];

/**
 * Valid workflows for `scriptedExecutors`, with conditions, joins, `on_error` edges, retries, `fail_fast`, ports,
 * slots, `for_each`, priorities, timers, resources and each kind of `effects`. Some of their nodes fail when they run.
 */
export function workflowArbitrary({
  maxNodes = 8,
  ...features
}: WorkflowArbitraryOptions = {}): fc.Arbitrary<Workflow> {
  return sketchArbitrary(maxNodes).map(({ top, children, value, list, hasPortInput }) => {
    const available = children.map((child, number) => ({
      id: `child${number}`,
      ...new Drawing([], features).of(child),
    }));
    const definition = new Drawing(available, features).of(top);
    const subWorkflows = available.filter(({ id }) =>
      definition.nodes.some((node) => node.type === "SUB_WORKFLOW" && node.sub_def_id === id),
    );
    const inputs = { value, list, ...(hasPortInput && { port: value + 1 }) };
    // As a file would hold it, with no undefined field.
    return JSON.parse(JSON.stringify({ definition, subWorkflows, inputs }));
  });
}

const isRepeated = (node: WorkflowNode): boolean => "for_each" in node && node.for_each !== undefined;

/** Turns one sketch into a definition. Edges come only from earlier nodes, so there is no cycle. */
class Drawing {
  private readonly nodes: WorkflowNode[] = [];
  private readonly edges: EdgeInput[] = [];
  private readonly keys = new Map<string, string[]>();

  constructor(
    private readonly children: Workflow["subWorkflows"],
    private readonly features: WorkflowArbitraryOptions,
  ) {}

  of({ nodes, failFast, output, isReversed }: GraphSketch): DefinitionInput {
    for (const [position, sketch] of nodes.entries()) {
      const id = IDS[position] ?? `n${position}`;
      this.connect(id, sketch);
      this.nodes.push(this.node(id, sketch));
    }
    const joined = this.nodes.map((node) => (this.mayBeAmbiguous(node) ? { ...node, join: node.join ?? "any" } : node));
    return {
      name: "Generated",
      nodes: isReversed ? joined.toReversed() : joined,
      edges: this.edges,
      fail_fast: failFast,
      output: output && { value: template("context", this.nodes, output) },
    };
  }

  private connect(id: string, sketch: NodeSketch): void {
    const drawn = new Map<string, EdgeInput>();
    for (const { source: choice, key, onError, port } of this.nodes.length > 0 ? sketch.edges : []) {
      const source = pick(this.nodes.toReversed(), choice);
      const keys = onError ? undefined : this.keys.get(source.id);
      const edge: EdgeInput = { source_node_id: source.id, target_node_id: id, on_error: onError };
      if (keys) edge.condition_key = pick(keys, key);
      else if (port !== undefined && !onError && !isRepeated(source) && !["CONDITION", "WAIT"].includes(sketch.type)) {
        edge.source_handle = pick(["value", "value", "absent"], port);
        edge.target_handle = pick(PORTS, port);
      }
      drawn.set(JSON.stringify(edge), edge);
    }
    this.edges.push(...drawn.values());
  }

  private upstreamOf(id: string): WorkflowNode[] {
    const ids = relatives({ edges: this.edges }, id, "ancestors");
    return this.nodes.filter((node) => node.id !== id && ids.has(node.id)).reverse();
  }

  private mayBeAmbiguous({ id, type }: WorkflowNode): boolean {
    if (type === "MERGE" || this.edges.filter((edge) => edge.target_node_id === id).length < 2) return false;
    const branches = (node: WorkflowNode): boolean =>
      node.type === "CONDITION" || this.edges.some((edge) => edge.on_error && edge.source_node_id === node.id);
    return this.upstreamOf(id).some(branches);
  }

  private node(id: string, sketch: NodeSketch): WorkflowNode {
    const { type, join, read, variant, forEach } = sketch;
    const upstream = this.upstreamOf(id);
    const value = template("context", upstream, read);
    if (type === "MERGE") return { id, type, join, payload_tpl: variant % 4 ? { value } : undefined };
    if (type === "WAIT") {
      const { timeout_ms, delay_ms } = sketch.wait;
      if (!this.features.waits) return { id, type, join, delay_ms: 0 };
      if (delay_ms !== undefined) return { id, type, join, delay_ms };
      return {
        id,
        type,
        join,
        timeout_ms,
        payload_tpl: { value },
        signal_schema: variant % 2 ? ANSWER_SCHEMA : undefined,
      };
    }
    if (type === "CONDITION") {
      const { keys, expression } = pick(CONDITIONS, variant);
      this.keys.set(id, keys);
      return { id, type, join, condition_expr: expression(numberIn(upstream, read)) };
    }

    const repetition = forEach && { for_each: listIn(upstream, forEach.source), max_parallel: forEach.max_parallel };
    if (type === "SUB_WORKFLOW" && this.children.length > 0) {
      const child = pick(this.children, variant);
      const input_mapping = { value: forEach ? "%item%" : value, list: "%inputs.list%" };
      const output_mapping = variant % 3 ? { value: template("sub", child.nodes, read) } : undefined;
      return { id, type, join, sub_def_id: child.id, input_mapping, output_mapping, ...repetition };
    }
    const payload = { value, ...(forEach && { item: "%item%", index: "%index%" }) };
    return { id, join, ...this.task(sketch, payload), ...repetition };
  }

  private task(sketch: NodeSketch, payload: JsonObject): Omit<TaskNode, "id"> {
    const { taskType, retries, priority, declaredPort, variant, resources } = sketch;
    const { timeoutMs } = this.features;
    const script = sketch.script?.manner === "hang" && timeoutMs === undefined ? undefined : sketch.script;
    const sends = EFFECTS[taskType] === "none" ? undefined : sketch.sends;
    return {
      type: "TASK",
      task_type: taskType,
      payload_tpl: {
        ...payload,
        ...(variant % 2 === 1 && { spare: -2 }),
        ...(script && { script }),
        ...(resources && { resources }),
        ...(sends && { sends }),
      },
      resources,
      timeout_ms: script?.manner === "hang" ? timeoutMs : undefined,
      inputs: declaredPort && PORTS.map((name) => ({ name, required: declaredPort === "required" && name === "port" })),
      priority,
      ...retries,
    };
  }
}

function valuePath(node: WorkflowNode): string[] {
  return isRepeated(node) ? [node.id, "0", "value"] : [node.id, "value"];
}

function template(namespace: string, readable: readonly WorkflowNode[], { source, insists }: ReadSketch): string {
  if (readable.length === 0) return "%inputs.value%";
  const node = pick(readable, source);
  const fallbacks = insists ? "" : ` ?? ${namespace}.${node.id}.error.code ?? -1`;
  return `%${namespace}.${valuePath(node).join(".")}${fallbacks}%`;
}

function numberIn(readable: readonly WorkflowNode[], { source, insists }: ReadSketch): string {
  const steps = readable.length > 0 ? valuePath(pick(readable, source)).map((key) => `["${key}"]`) : undefined;
  const value = steps ? ["ctx", ...steps].join(insists ? "" : "?.") : "inputs.value";
  return `Math.abs(Number(${value}) || 0)`;
}

function listIn(readable: readonly WorkflowNode[], source: number): string | number[] {
  const lists = readable.map(({ id }) => `%context.${id}.list ?? inputs.list%`);
  return source % 20 === 19 ? "%inputs.value%" : pick([[1, 2], "%inputs.list%", ...lists], source);
}
