import type { DefinitionContent } from "../definition";
import type { Graph, Vertex } from "../graph";
import { getOwn, isObject } from "../json";
import { TEMPLATE_FIELDS, templateAt } from "../parsed-fields";
import { didYouMean, quote } from "../suggest";
import { Template } from "../template";
import { eachInTurn, type Work } from "../work";
import { checkCondition } from "./conditions";
import type { SoundParts } from "./fields";
import { NodeReads, type Reads } from "./node-reads";
import type { Problems } from "./problems";
import { TemplateCheck } from "./templates";

/** Checks all that templates and conditions read. */
export function* checkReferences(
  { input_schema, output }: SoundParts,
  graph: Graph,
  childOf: (vertex: Vertex) => DefinitionContent | undefined,
  problems: Problems,
): Work {
  const declared = getOwn(input_schema, "properties");
  const inputNames = isObject(declared) ? new Set(Object.keys(declared)) : undefined;
  const reads: Reads = {
    nodes: yield* NodeReads.of(graph, problems),
    input(key, mention) {
      if (!inputNames || inputNames.has(key)) return;
      const { place, opening } = mention();
      const message = `${opening}, but input_schema does not list ${quote(key)}.${didYouMean(key, inputNames)}`;
      problems.warn("unknown_reference", place, message);
    },
  };
  const templates = new TemplateCheck(reads, childOf, problems);

  yield* eachInTurn(graph.vertices, (vertex) => {
    for (const field of TEMPLATE_FIELDS) {
      const template = templateAt(vertex, field);
      if (template) templates.check(template, { vertex, field });
    }
    if (vertex.node.condition_expr !== undefined) checkCondition(vertex, graph, reads, problems);
  });
  if (output !== undefined) templates.check(new Template(output), { vertex: undefined, field: "output" });
  yield* reads.nodes.check();
}
