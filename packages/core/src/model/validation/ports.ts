import { carriesData, type Graph, type Link, type Vertex } from "../graph";
import { getOwn, isObject, type JsonSchema } from "../json";
import { kindOf, portsOf } from "../nodes/index";
import type { Surroundings } from "../nodes/node-kind";
import { NO_PORTS, type Ports, portMismatch, portsOfSchema } from "../ports";
import { didYouMean, quote, quoteAll } from "../suggest";
import { isLonePlaceholder } from "../template";
import { eachInTurn, type Work } from "../work";
import { atEdge, atNode, inside, type Problems } from "./problems";

/** Checks the edges between ports, that each input is filled, and what each kind checks of its surroundings. */
export class PortCheck {
  private readonly outputs = new Map<Vertex, Ports>();
  private readonly runInputs: Ports;

  constructor(
    inputSchema: JsonSchema | undefined,
    private readonly surroundings: Surroundings,
    private readonly problems: Problems,
  ) {
    this.runInputs = portsOfSchema(inputSchema);
  }

  run(graph: Graph): Work {
    return eachInTurn(graph.vertices, (vertex) => {
      const inputs = portsOf(vertex.node, "inputs", this.surroundings);
      const links = vertex.incoming.filter(carriesData);
      for (const link of links) this.checkLink(link, inputs);
      const found = kindOf(vertex.node).problems?.(vertex.node, this.surroundings) ?? [];
      for (const { code, message, path = [], severity } of found) {
        this.problems[severity === "warning" ? "warn" : "error"](code, atNode(vertex, ...path), message);
      }
      this.checkFilling(vertex, inputs, links);
    });
  }

  private outputsOf({ source, edge }: Link): Ports {
    if (edge.on_error) return portsOfSchema({ properties: { error: { type: "object" } } });
    // The result of a for_each is an array, which has no fields.
    if (source.node.for_each !== undefined) return NO_PORTS;
    const ports = this.outputs.get(source) ?? portsOf(source.node, "outputs", this.surroundings);
    this.outputs.set(source, ports);
    return ports;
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
    const { payloadField: field = "payload_tpl", callsExecutor } = kindOf(node);
    const template = node[field] ?? {};
    if (byName.size === 0 || isLonePlaceholder(template)) return;
    const place = atNode(vertex, field);
    const connected = new Set(links.map(({ edge }) => edge.target_handle));

    for (const { name, schema, required } of byName.values()) {
      if (!required || connected.has(name) || getOwn(template, name) !== undefined) continue;
      if (node.inputs && (this.runInputs.isOpen || this.runInputs.byName.has(name))) continue;
      const message = `Node ${quote(node.id)} needs the input ${quote(name)}. Set it in ${field}, or connect a port to it.`;
      if (callsExecutor) this.problems.error("port_unconnected", place, message);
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
