import type { DefinitionContent } from "../model/definition";
import { describeEdge } from "../model/edge-ids";
import { carriesData, Graph, type Vertex } from "../model/graph";
import { isObject } from "../model/json";
import { kindOf, type NodeType } from "../model/nodes/index";
import { conditionAt, templateAt } from "../model/parsed-fields";
import { Template } from "../model/template";
import { mapInTurn, type Work } from "../model/work";
import { NODE_RULES } from "./nodes/index";
import { Plan, type PlanNode, type PlanParts } from "./plan";

const [ROOT] = new Graph([{ id: "", type: "SUB_WORKFLOW", sub_def_id: "" }], []).vertices as [Vertex];

export function* compilePlan(definition: DefinitionContent, graph: Graph, parts: PlanParts): Work<Plan> {
  const nodes = yield* mapInTurn(graph.vertices, (vertex) => compileNode(vertex, parts));
  const rootOf = (plan: Plan): PlanNode => compileNode(ROOT, { ...parts, children: new Map([["", plan]]) });
  return new Plan(definition, parts, graph, nodes, rootOf);
}

function compileNode(vertex: Vertex, { children, portChecks }: PlanParts): PlanNode {
  const { node } = vertex;
  const rules = NODE_RULES[node.type as NodeType];
  if (!rules) throw new Error(`A newer release wrote a node of the type "${node.type}". Upgrade this process.`);
  const { payloadField } = kindOf(node);
  const source = payloadField && node[payloadField];
  const payload = payloadField && templateAt(vertex, payloadField);
  const forEach = templateAt(vertex, "for_each");
  const child = node.sub_def_id === undefined ? undefined : children.get(node.sub_def_id);
  const links = vertex.incoming.filter(carriesData);
  return {
    vertex,
    definition: node,
    portChecks,
    role: rules.role,
    topic: rules.topic?.(node) ?? "",
    priority: node.priority ?? 0,
    payload,
    payloadFields:
      links.length > 0 && isObject(source)
        ? Object.entries(source).map(([name, field]) => [name, new Template(field)])
        : undefined,
    // An edge that was drawn twice carries its value once.
    dataLinks: links.length < 2 ? links : [...new Map(links.map((link) => [describeEdge(link.edge), link])).values()],
    secretNames: secretsIn(payload),
    resources: node.resources?.length ? templateAt(vertex, "resources") : undefined,
    forEach,
    outputMapping: templateAt(vertex, "output_mapping"),
    condition: conditionAt(vertex),
    child,
    size: 1 + (forEach ? 0 : (child?.size ?? 0)),
  };
}

function secretsIn(template: Template | undefined): string[] {
  const names: string[] = [];
  for (const { references } of template?.placeholders ?? []) {
    for (const { namespace, path } of references) if (namespace === "secrets") names.push(path[0] as string);
  }
  return names.length < 2 ? names : [...new Set(names)];
}
