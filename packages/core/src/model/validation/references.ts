import { analyzeCondition, type Condition } from "../condition";
import type { DefinitionContent } from "../definition";
import { messageOf } from "../errors";
import type { Graph, Vertex } from "../graph";
import { formatPath, getOwn, isObject, type Json } from "../json";
import { intendedNamespace, isNamespace, type Reference } from "../placeholder";
import { didYouMean, quote } from "../suggest";
import { type PlacedPlaceholder, Template } from "../template";
import type { Work } from "../work";
import type { SoundParts } from "./fields";
import { NodeReads } from "./node-reads";
import { atNode, inside, type Place, type Problems } from "./problems";

const TEMPLATE_FIELDS = ["payload_tpl", "for_each", "input_mapping", "output_mapping", "resources"] as const;
const CONDITION_SLIPS = new Map([
  ["context", "ctx"],
  ["input", "inputs"],
]);
const DASHED_READ = /ctx\.([\p{L}\p{N}_]+-[\p{L}\p{N}_-]+)/u;
const RUN_FIELDS = ["id", "business_date"];

/** Where a template stands, which decides what it may read. The workflow's `output` has no vertex. */
interface Site {
  readonly vertex: Vertex | undefined;
  readonly field: (typeof TEMPLATE_FIELDS)[number] | "output";
  readonly place: Place;
}

/** Checks all that templates and conditions read. */
export class ReferenceCheck {
  private readonly reads: NodeReads;
  private readonly childNodeIds = new Map<DefinitionContent, Set<string>>();

  constructor(
    private readonly parts: SoundParts,
    private readonly graph: Graph,
    private readonly childOf: (vertex: Vertex) => DefinitionContent | undefined,
    private readonly problems: Problems,
  ) {
    this.reads = new NodeReads(graph, problems);
  }

  *run(): Work {
    for (const vertex of this.graph.vertices) {
      yield;
      for (const field of TEMPLATE_FIELDS) {
        const source = vertex.node[field];
        if (source !== undefined) this.checkTemplate(source, { vertex, field, place: atNode(vertex, field) });
      }
      if (vertex.node.condition_expr !== undefined) this.checkCondition(vertex.node.condition_expr, vertex);
    }
    if (this.parts.output !== undefined) {
      this.checkTemplate(this.parts.output, { vertex: undefined, field: "output", place: { path: ["output"] } });
    }
    yield* this.reads.check();
  }

  private checkTemplate(source: Json, site: Site): void {
    const template = new Template(source);
    const subject = site.vertex ? `Node ${quote(site.vertex.node.id)}` : "The workflow's output";
    for (const placeholder of template.placeholders) {
      const place = inside(site.place, placeholder.at);
      for (const reference of placeholder.references) {
        const opening = `${subject} reads ${quote(placeholder.source)}`;
        const fault = this.faultOf(reference, site);
        if (fault) this.problems.error(fault.code, place, `${opening}, but ${fault.reason}`);
        else this.noteRead(reference, placeholder, site.vertex, place, opening);
      }
    }
    for (const { at, text } of template.malformed) {
      const fix = 'Close it with "%", and write a key with spaces or dots as ["odd key"].';
      const message = `${subject} has ${quote(text)}, which is not a placeholder and stays text. ${fix}`;
      this.problems.warn("malformed_placeholder", inside(site.place, at), message);
    }
  }

  private faultOf({ namespace, path }: Reference, site: Site): { code: string; reason: string } | undefined {
    const [key] = path;
    const unknown = (reason: string): { code: string; reason: string } => ({ code: "unknown_reference", reason });
    const asText = 'To keep it as text, start it with "%%".';
    if (!isNamespace(namespace)) {
      const reason = `${quote(namespace)} is not a namespace. Did you mean "${intendedNamespace(namespace)}"? ${asText}`;
      return { code: "unknown_namespace", reason };
    }
    switch (namespace) {
      case "secrets":
        if (key !== undefined && site.field === "payload_tpl" && site.vertex?.node.type === "TASK") return undefined;
        return { code: "secret_not_allowed", reason: "a secret can be read only by name, in a TASK's payload_tpl." };
      case "item":
      case "index":
        if (site.field !== "for_each" && site.vertex?.node.for_each !== undefined) return undefined;
        return unknown(`${namespace} exists only for each element of a node's for_each. ${asText}`);
      case "run":
        return key === undefined || RUN_FIELDS.includes(key)
          ? undefined
          : unknown("run has only id and business_date.");
      case "sub": {
        if (site.field !== "output_mapping" || !site.vertex) return unknown("sub exists only in an output_mapping.");
        const ids = this.nodeIdsOfChild(site.vertex);
        if (key === undefined || !ids || ids.has(key)) return undefined;
        return unknown(`the sub-workflow has no node ${quote(key)}.${didYouMean(key, ids)}`);
      }
      default:
        return undefined;
    }
  }

  private noteRead(
    { namespace, path: [key] }: Reference,
    { references, literal }: PlacedPlaceholder,
    reader: Vertex | undefined,
    place: Place,
    opening: string,
  ): void {
    if (key === undefined) return;
    const insists = references.length === 1 && literal === undefined;
    if (namespace === "context") this.reads.add({ reader, id: key, insists, place, opening, fallback: '"?? null"' });
    if (namespace === "inputs") this.checkInput(key, place, opening);
  }

  private checkInput(key: string, place: Place, opening: string): void {
    const declared = getOwn(this.parts.input_schema, "properties");
    if (!isObject(declared) || Object.hasOwn(declared, key)) return;
    const hint = didYouMean(key, Object.keys(declared));
    this.problems.warn("unknown_reference", place, `${opening}, but input_schema does not list ${quote(key)}.${hint}`);
  }

  private checkCondition(source: string, vertex: Vertex): void {
    const place = atNode(vertex, "condition_expr");
    const subject = `Node ${quote(vertex.node.id)}`;
    let condition: Condition;
    try {
      condition = analyzeCondition(source);
    } catch (error) {
      const fix = "Write one JavaScript expression over ctx, inputs and material, such as ctx.probe.has_audio.";
      this.problems.error("condition_syntax", place, `${subject}: condition_expr: ${messageOf(error)}. ${fix}`);
      return;
    }
    for (const name of condition.freeNames) {
      const meant = CONDITION_SLIPS.get(name);
      const message = `${subject} reads ${name}, but a condition has only ctx, inputs and material.`;
      if (meant) this.problems.error("unknown_namespace", place, `${message} Did you mean "${meant}"?`);
      else if (isNamespace(name) && name !== "inputs" && name !== "material")
        this.problems.warn("unknown_namespace", place, message);
    }
    for (const { root, path, insists } of condition.reads) {
      const [key] = path;
      if (key === undefined) continue;
      const opening = `${subject} reads ${formatPath([root, key])}`;
      // JavaScript reads `ctx.my-probe` as a subtraction.
      const typed = root === "ctx" && !this.graph.byId.has(key) ? DASHED_READ.exec(source)?.[1] : undefined;
      const whole = typed?.startsWith(`${key}-`) && this.graph.byId.has(typed) ? typed : undefined;
      if (whole)
        this.problems.error("unknown_reference", place, `${opening}, as "-" subtracts. Write ctx[${quote(whole)}].`);
      else if (root === "ctx") this.reads.add({ reader: vertex, id: key, insists, place, opening, fallback: '"?."' });
      if (root === "inputs") this.checkInput(key, place, opening);
    }
    if (!condition.isBoolean) return;
    for (const { edge } of vertex.outgoing) {
      if (["true", "false", "default"].includes(edge.condition_key ?? "default")) continue;
      const message = `${subject} gives true or false, so edge ${quote(edge.id)} is never taken. Key it "true" or "false".`;
      this.problems.warn("unreachable_branch", { ...place, edge_id: edge.id }, message);
    }
  }

  private nodeIdsOfChild(vertex: Vertex): Set<string> | undefined {
    const child = this.childOf(vertex);
    if (child && !this.childNodeIds.has(child)) this.childNodeIds.set(child, new Set(child.nodes.map(({ id }) => id)));
    return child && this.childNodeIds.get(child);
  }
}
