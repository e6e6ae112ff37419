import type { DefinitionContent } from "../definition";
import { messageOf } from "../errors";
import { carriesData, type Graph, type Link, type Vertex } from "../graph";
import { getOwn, isObject, type Json, type JsonSchema } from "../json";
import { type Ports, portMismatch, portsOf, portsOfSchema } from "../ports";
import { didYouMean, quote, quoteAll } from "../suggest";
import type { CheckableTaskType, PayloadProblem } from "../task-type";
import { isLonePlaceholder } from "../template";
import { eachInTurn, type Work } from "../work";
import { atEdge, atNode, inside, type Problems } from "./problems";

const NO_PORTS: Ports = { byName: new Map(), isOpen: false };

/** Checks task types, payloads, and the edges between ports. */
export class TaskCheck {
  private readonly outputs = new Map<Vertex, Ports>();
  private readonly runInputs: Ports;

  constructor(
    inputSchema: JsonSchema | undefined,
    private readonly taskTypes: ReadonlyMap<string, CheckableTaskType> | undefined,
    private readonly childOf: (vertex: Vertex) => DefinitionContent | undefined,
    private readonly problems: Problems,
  ) {
    this.runInputs = portsOfSchema(inputSchema);
  }

  run(graph: Graph): Work {
    return eachInTurn(graph.vertices, (vertex) => {
      const inputs = this.inputsOf(vertex);
      const links = vertex.incoming.filter(carriesData);
      for (const link of links) this.checkLink(link, inputs);
      if (vertex.node.type === "TASK") this.checkTaskType(vertex);
      this.checkFilling(vertex, inputs, links);
    });
  }

  private typeOf({ node }: Vertex): CheckableTaskType | undefined {
    return node.task_type === undefined ? undefined : this.taskTypes?.get(node.task_type);
  }

  private inputsOf(vertex: Vertex): Ports {
    if (vertex.node.type === "CONDITION") return NO_PORTS;
    if (vertex.node.type === "SUB_WORKFLOW") return portsOfSchema(this.childOf(vertex)?.input_schema);
    return portsOf(vertex.node, "inputs", this.typeOf(vertex));
  }

  private outputsOf({ source, edge }: Link): Ports {
    if (edge.on_error) return portsOfSchema({ properties: { error: { type: "object" } } });
    // The result of a for_each is an array, which has no fields.
    if (source.node.for_each !== undefined) return NO_PORTS;
    const ports = this.outputs.get(source) ?? portsOf(source.node, "outputs", this.typeOf(source));
    this.outputs.set(source, ports);
    return ports;
  }

  private checkTaskType(vertex: Vertex): void {
    const { id, task_type, payload_tpl = {} } = vertex.node;
    if (!this.taskTypes || task_type === undefined) return;
    const taskType = this.typeOf(vertex);
    if (!taskType) {
      const fix = didYouMean(task_type, this.taskTypes.keys()) || " Add an executor for it to the engine.";
      const message = `Node ${quote(id)} has the task type ${quote(task_type)}, which no executor provides.${fix}`;
      this.problems.error("unknown_task_type", atNode(vertex, "task_type"), message);
    }
    for (const { code, message, path = [], severity } of payloadProblems(taskType, payload_tpl)) {
      const place = atNode(vertex, "payload_tpl", ...path);
      this.problems[severity === "warning" ? "warn" : "error"](code, place, `Node ${quote(id)}: ${message}`);
    }
  }

  private checkLink(link: Link, inputs: Ports): void {
    const source = this.portAt(link, "source", this.outputsOf(link));
    const mismatch = portMismatch(source, this.portAt(link, "target", inputs));
    if (!mismatch) return;
    const message = `Edge ${quote(link.edge.id)} ${mismatch}. Connect ports of the same type.`;
    this.problems.error("port_type_mismatch", atEdge(link), message);
  }

  private portAt(link: Link, end: "source" | "target", { byName, isOpen }: Ports): JsonSchema | undefined {
    const name = link.edge[`${end}_handle`] as string;
    if (!byName.has(name) && !isOpen) {
      const side = end === "source" ? "output" : "input";
      const known = byName.size > 0 ? ` It has ${quoteAll([...byName.keys()])}.` : " Use a plain edge and a template.";
      const message = `Node ${quote(link[end].node.id)} has no ${side} ${quote(name)}.${didYouMean(name, byName.keys()) || known}`;
      this.problems.error("unknown_port", atEdge(link, `${end}_handle`), message);
    }
    return byName.get(name)?.schema;
  }

  private checkFilling(vertex: Vertex, { byName, isOpen }: Ports, links: readonly Link[]): void {
    const { node } = vertex;
    const field = node.type === "SUB_WORKFLOW" ? "input_mapping" : "payload_tpl";
    const template = node[field] ?? {};
    if (byName.size === 0 || isLonePlaceholder(template)) return;
    const place = atNode(vertex, field);
    const connected = new Set(links.map(({ edge }) => edge.target_handle));

    for (const { name, schema, required } of byName.values()) {
      if (!required || connected.has(name) || getOwn(template, name) !== undefined) continue;
      if (node.inputs && (this.runInputs.isOpen || this.runInputs.byName.has(name))) continue;
      const message = `Node ${quote(node.id)} needs the input ${quote(name)}. Set it in ${field}, or connect a port to it.`;
      if (node.type === "TASK") this.problems.error("port_unconnected", place, message);
      else if (getOwn(schema, "default") === undefined) this.problems.warn("port_unconnected", place, message);
    }

    // Declared ports say what can be connected; the executor may take more.
    if (isOpen || node.inputs || !isObject(template)) return;
    for (const name of Object.keys(template)) {
      if (byName.has(name)) continue;
      const message = `Node ${quote(node.id)} has no input ${quote(name)}.${didYouMean(name, byName.keys())}`;
      this.problems.warn("unknown_field", inside(place, [name]), message);
    }
  }
}

/** A template is a user's input, so an executor's check may well stumble on it. It gets a copy, as runs share this one. */
function payloadProblems(taskType: CheckableTaskType | undefined, template: Json): readonly PayloadProblem[] {
  try {
    return taskType?.validate?.(JSON.parse(JSON.stringify(template))) ?? [];
  } catch (error) {
    return [{ code: "invalid_field", message: `${taskType?.type} could not check payload_tpl: ${messageOf(error)}` }];
  }
}
