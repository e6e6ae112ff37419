import type { Condition } from "../model/condition";
import type { AnyNode, DefinitionContent } from "../model/definition";
import { describeEdge } from "../model/edge-ids";
import { carriesData, type Graph, type Link, type Vertex } from "../model/graph";
import { isObject, type Json, type JsonSchema } from "../model/json";
import { conditionAt, templateAt } from "../model/parsed-fields";
import { Template } from "../model/template";
import { mapInTurn, type Work } from "../model/work";
import { CONDITION_TOPIC, taskTopic } from "./agenda";

/** Gives what is wrong with a value. For a workflow's inputs it also fills in defaults. */
export type ValueCheck = (value: Json) => readonly { message: string }[];

/** What a plan needs that takes I/O to get. */
export interface PlanParts {
  /** Names the versions of the definition and of its sub-workflows. */
  readonly key: string;
  readonly children: ReadonlyMap<string, Plan>;
  readonly checkInputs: ValueCheck | undefined;
  /** For the schemas of ports and signals. */
  readonly portChecks: ReadonlyMap<JsonSchema | undefined, ValueCheck>;
}

const KINDS = { TASK: "task", CONDITION: "condition", MERGE: "merge", SUB_WORKFLOW: "slot", WAIT: "wait" } as const;

/** A valid definition, prepared once for all its runs. */
export class Plan {
  readonly roots: readonly PlanNode[];
  readonly output: Template | undefined;
  /** As `total_nodes` counts. */
  readonly size: number;
  /** It or a sub-workflow is `guarded`. */
  readonly isGuarded: boolean;

  static *compile(definition: DefinitionContent, graph: Graph, parts: PlanParts): Work<Plan> {
    return new Plan(
      definition,
      parts,
      graph,
      yield* mapInTurn(graph.vertices, (vertex) => new PlanNode(vertex, parts)),
    );
  }

  private constructor(
    readonly definition: DefinitionContent,
    readonly parts: PlanParts,
    readonly graph: Graph,
    /** By `Vertex.position`. */
    readonly nodes: readonly PlanNode[],
  ) {
    this.roots = this.nodes.filter(({ vertex }) => vertex.incoming.length === 0);
    this.output = definition.output === undefined ? undefined : new Template(definition.output);
    this.size = this.nodes.reduce((sum, node) => sum + node.size, 0);
    this.isGuarded = definition.guarded === true || [...parts.children.values()].some((child) => child.isGuarded);
  }

  /** The node that a path such as `slot[3].inner` is a record of, whatever its indexes. */
  findByPath(path: string): PlanNode | undefined {
    const [top = "", ...inner] = path.split(".").map((part) => part.replace(/\[\d+\]$/, ""));
    return inner.reduce((spec, id) => spec?.child?.find(id), this.find(top));
  }

  find(id: string): PlanNode | undefined {
    const vertex = this.graph.byId.get(id);
    return vertex && this.nodes[vertex.position];
  }
}

export class PlanNode {
  readonly definition: AnyNode;
  readonly kind: (typeof KINDS)[keyof typeof KINDS];
  /** Which workers can run it. */
  readonly topic: string;
  readonly priority: number;
  /** Its `payload_tpl`, or a slot's `input_mapping`. */
  readonly payload: Template | undefined;
  /** The same by field, where edges may supply some fields so that their templates need no value. */
  readonly payloadFields: readonly (readonly [string, Template])[] | undefined;
  readonly dataLinks: readonly Link[];
  readonly secretNames: readonly string[];
  readonly resources: Template | undefined;
  readonly forEach: Template | undefined;
  readonly outputMapping: Template | undefined;
  readonly condition: Condition | undefined;
  readonly child: Plan | undefined;
  readonly size: number;

  constructor(
    readonly vertex: Vertex,
    readonly parts: Pick<PlanParts, "children" | "portChecks">,
  ) {
    const { node } = vertex;
    const payload = node.payload_tpl ?? node.input_mapping;
    this.definition = node;
    this.kind = KINDS[node.type ?? "TASK"];
    this.topic = node.task_type === undefined ? CONDITION_TOPIC : taskTopic(node.task_type);
    this.priority = node.priority ?? 0;
    this.payload = templateAt(vertex, "payload_tpl") ?? templateAt(vertex, "input_mapping");
    // An edge that was drawn twice carries its value once.
    const dataLinks = vertex.incoming.filter(carriesData);
    this.dataLinks =
      dataLinks.length < 2
        ? dataLinks
        : [...new Map(dataLinks.map((link) => [describeEdge(link.edge), link])).values()];
    this.payloadFields =
      this.dataLinks.length > 0 && isObject(payload)
        ? Object.entries(payload).map(([name, source]) => [name, new Template(source)])
        : undefined;
    this.secretNames = secretsIn(this.payload);
    this.resources = node.resources?.length ? templateAt(vertex, "resources") : undefined;
    this.forEach = templateAt(vertex, "for_each");
    this.outputMapping = templateAt(vertex, "output_mapping");
    this.condition = conditionAt(vertex);
    this.child = node.sub_def_id === undefined ? undefined : parts.children.get(node.sub_def_id);
    this.size = 1 + (this.forEach ? 0 : (this.child?.size ?? 0));
  }
}

function secretsIn(template: Template | undefined): string[] {
  const names: string[] = [];
  for (const { references } of template?.placeholders ?? []) {
    for (const { namespace, path } of references) if (namespace === "secrets") names.push(path[0] as string);
  }
  return names.length < 2 ? names : [...new Set(names)];
}
