import type { Condition } from "../condition";
import { messageOf } from "../errors";
import { numberProblem } from "../exact-numbers";
import type { Graph, Vertex } from "../graph";
import { formatPath } from "../json";
import { conditionAt } from "../parsed-fields";
import { isNamespace } from "../placeholder";
import { quote } from "../suggest";
import type { Mention, Reads } from "./node-reads";
import { atNode, type Problems } from "./problems";

const SLIPS = new Map([
  ["context", "ctx"],
  ["input", "inputs"],
]);
const DASHED_READ = /ctx\.([\p{L}\p{N}_]+-[\p{L}\p{N}_-]+)/u;
const BOOLEAN_KEYS = ["true", "false", "default"];

/** Checks a node's `condition_expr`: its syntax, what it reads, and whether each of its edges can be taken. */
export function checkCondition(vertex: Vertex, graph: Graph, reads: Reads, problems: Problems): void {
  const place = atNode(vertex, "condition_expr");
  const subject = (): string => `Node ${quote(vertex.node.id)}`;
  let condition: Condition;
  try {
    condition = conditionAt(vertex) as Condition;
  } catch (error) {
    const fix = "Write one JavaScript expression over ctx, inputs and material, such as ctx.probe.has_audio.";
    problems.error("condition_syntax", place, `${subject()}: condition_expr: ${messageOf(error)}. ${fix}`);
    return;
  }

  for (const inexact of condition.numbers.map(numberProblem)) {
    if (inexact) problems.error("invalid_field", place, `${subject()}: condition_expr: ${inexact}`);
  }

  for (const name of condition.freeNames) {
    const meant = SLIPS.get(name);
    if (!meant && (!isNamespace(name) || name === "inputs" || name === "material")) continue;
    const message = `${subject()} reads ${name}, but a condition has only ctx, inputs and material.`;
    if (meant) problems.error("unknown_namespace", place, `${message} Did you mean "${meant}"?`);
    else problems.warn("unknown_namespace", place, message);
  }

  for (const { root, path, insists } of condition.reads) {
    const [key] = path;
    if (key === undefined) continue;
    const mention: Mention = () => ({ place, opening: `${subject()} reads ${formatPath([root, key])}` });
    if (root === "inputs") reads.input(key, mention);
    if (root !== "ctx") continue;
    // JavaScript reads `ctx.my-probe` as a subtraction.
    const typed = graph.byId.has(key) ? undefined : DASHED_READ.exec(condition.expression)?.[1];
    if (typed?.startsWith(`${key}-`) && graph.byId.has(typed)) {
      problems.error("unknown_reference", place, `${mention().opening}, as "-" subtracts. Write ctx[${quote(typed)}].`);
    } else {
      reads.nodes.add({ reader: vertex, id: key, insists, mention, fallback: '"?."' });
    }
  }

  for (const { edge } of condition.isBoolean ? vertex.outgoing : []) {
    if (BOOLEAN_KEYS.includes(edge.condition_key ?? "default")) continue;
    const message = `${subject()} gives true or false, so edge ${quote(edge.id)} is never taken. Key it "true" or "false".`;
    problems.warn("unreachable_branch", { ...place, edge_id: edge.id }, message);
  }
}
