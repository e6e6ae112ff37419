import type { Condition } from "../model/condition";
import type { DefinitionContent } from "../model/definition";
import type { Graph, Link, Vertex } from "../model/graph";
import type { Json, JsonSchema } from "../model/json";
import type { DraftNode } from "../model/nodes/index";
import { Template } from "../model/template";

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

/** What a node that has started waits for: nothing, a worker's attempt, an answer or a time, its nodes, or its items. */
export type Role = "instant" | "attempt" | "wait" | "slot" | "each";

/** A node with its templates parsed. */
export interface PlanNode {
  readonly vertex: Vertex;
  readonly definition: DraftNode;
  readonly portChecks: PlanParts["portChecks"];
  readonly role: Role;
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
}

/** A valid definition, prepared once for all its runs. */
export class Plan {
  /** A run's root is a slot whose child is the whole workflow. */
  readonly root: PlanNode;
  readonly firstNodes: readonly PlanNode[];
  readonly output: Template | undefined;
  /** As `total_nodes` counts. */
  readonly size: number;
  /** It or a sub-workflow is `guarded`. */
  readonly isGuarded: boolean;

  constructor(
    readonly definition: DefinitionContent,
    readonly parts: PlanParts,
    readonly graph: Graph,
    /** By `Vertex.position`. */
    readonly nodes: readonly PlanNode[],
    rootOf: (plan: Plan) => PlanNode,
  ) {
    this.firstNodes = nodes.filter(({ vertex }) => vertex.incoming.length === 0);
    this.output = definition.output === undefined ? undefined : new Template(definition.output);
    this.size = nodes.reduce((sum, node) => sum + node.size, 0);
    this.isGuarded = definition.guarded === true || [...parts.children.values()].some((child) => child.isGuarded);
    this.root = rootOf(this);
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
