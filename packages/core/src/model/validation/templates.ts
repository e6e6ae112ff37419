import type { DefinitionContent } from "../definition";
import { numberProblemIn } from "../exact-numbers";
import type { Vertex } from "../graph";
import type { JsonPath } from "../json";
import { kindOf } from "../nodes/index";
import type { TemplateField } from "../parsed-fields";
import { intendedNamespace, isNamespace, type Reference } from "../placeholder";
import { didYouMean, quote } from "../suggest";
import type { Template } from "../template";
import type { Mention, Reads } from "./node-reads";
import { atNode, type Problems } from "./problems";

const RUN_FIELDS = ["id", "business_date"];

/** Where a template stands, which decides what it may read. The workflow's `output` has no vertex. */
interface Site {
  readonly vertex: Vertex | undefined;
  readonly field: TemplateField | "output";
}

function mentionOf({ vertex, field }: Site, at: JsonPath, verb: string, text: string): ReturnType<Mention> {
  return {
    place: vertex ? atNode(vertex, field, ...at) : { path: [field, ...at] },
    opening: `${vertex ? `Node ${quote(vertex.node.id)}` : "The workflow's output"} ${verb} ${quote(text)}`,
  };
}

/** Checks that each placeholder reads something that exists where it stands. */
export class TemplateCheck {
  private readonly childNodeIds = new Map<DefinitionContent, Set<string>>();

  constructor(
    private readonly reads: Reads,
    private readonly childOf: (vertex: Vertex) => DefinitionContent | undefined,
    private readonly problems: Problems,
  ) {}

  check({ placeholders, malformed }: Template, site: Site): void {
    for (const { source, references, literal, at, isInText } of placeholders) {
      const mention: Mention = () => mentionOf(site, at, "reads", source);
      const insists = references.length === 1 && literal === undefined;
      const fallback = isInText ? `'?? ""'` : '"?? null"';
      if (isInText && literal === null) {
        const { place, opening } = mention();
        const fix = 'Fall back to "" instead, or to the other branch, as in %context.a.text ?? context.b.text%.';
        this.problems.warn("null_in_text", place, `${opening} inside text, where it may write the word "null". ${fix}`);
      }
      const inexact =
        literal !== undefined && typeof literal !== "string" && numberProblemIn(source.slice(source.lastIndexOf("??")));
      if (inexact) this.problems.error("invalid_field", mention().place, `${mention().opening}, but ${inexact}`);
      for (const reference of references) {
        const fault = this.faultOf(reference, site);
        const [key] = reference.path;
        if (fault) {
          const { place, opening } = mention();
          this.problems.error(fault.code, place, `${opening}, but ${fault.reason}`);
        } else if (key !== undefined && reference.namespace === "context") {
          this.reads.nodes.add({ reader: site.vertex, id: key, insists, mention, fallback });
        } else if (key !== undefined && reference.namespace === "inputs") {
          this.reads.input(key, mention);
        }
      }
    }
    for (const { at, text } of malformed) {
      const { place, opening } = mentionOf(site, at, "has", text);
      const fix = 'Close it with "%", and write a key with spaces or dots as ["odd key"].';
      this.problems.warn(
        "malformed_placeholder",
        place,
        `${opening}, which is not a placeholder and stays text. ${fix}`,
      );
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
        if (key !== undefined && site.field === "payload_tpl" && site.vertex && kindOf(site.vertex.node).callsExecutor)
          return undefined;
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

  private nodeIdsOfChild(vertex: Vertex): Set<string> | undefined {
    const child = this.childOf(vertex);
    if (child && !this.childNodeIds.has(child)) this.childNodeIds.set(child, new Set(child.nodes.map(({ id }) => id)));
    return child && this.childNodeIds.get(child);
  }
}
