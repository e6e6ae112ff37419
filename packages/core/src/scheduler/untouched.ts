import { describeEdge } from "../model/edge-ids";
import { canonicalJson, type Json } from "../model/json";
import type { Template } from "../model/template";
import { type HostValues, NodeScope } from "./node-scope";
import type { Plan, PlanNode } from "./plan";
import type { RunNode } from "./run-node";
import type { RunState } from "./run-state";

/** They say how a node looks, or how hard it is tried. Any field that is in neither list changes what it does. */
const IDLE_FIELDS = [
  "label",
  "position",
  "locked",
  "metadata",
  "max_retries",
  "retry_delay_ms",
  "timeout_ms",
  "priority",
  "resources",
  "max_parallel",
];
/** These are compared by what they lead to. */
const INDIRECT_FIELDS = ["payload_tpl", "input_mapping", "for_each", "sub_def_id", "join"];
const NO_FIELDS = Object.fromEntries([...IDLE_FIELDS, ...INDIRECT_FIELDS].map((field) => [field, null]));

const isEqual = (a: unknown, b: unknown): boolean => canonicalJson(a ?? null) === canonicalJson(b ?? null);
const edgesOf = ({ graph }: Plan): string[] =>
  graph.vertices.flatMap(({ outgoing }) => outgoing.map(({ edge }) => describeEdge(edge))).sort();
const payloadOf = (node: PlanNode["definition"]): Json | undefined => node.payload_tpl ?? node.input_mapping;

/**
 * Says whether another version would have done what a run's node did. A template that was edited is rendered again
 * from that run's data, so a fix for one item of a `for_each` does not touch the items that it leaves as they were.
 */
export class Untouched {
  private readonly essences = new Map<PlanNode, string>();

  constructor(
    private readonly source: RunState,
    private readonly host: HostValues,
  ) {}

  /** The node, and all that is inside it. */
  isWhole(earlier: RunNode, spec: PlanNode): boolean {
    if (this.essenceOf(earlier.spec) !== this.essenceOf(spec) || !this.hasSameInput(earlier, spec)) return false;
    if (earlier.role === "each") return earlier.children.every((item) => !item?.status || this.isWhole(item, spec));
    const [before, after] = [earlier.spec.child, spec.child];
    if (!before || !after || before.parts.key === after.parts.key) return true;
    if (before.nodes.length !== after.nodes.length) return false;
    const frameOf = (plan: Plan): unknown => [plan.definition.output ?? null, edgesOf(plan)];
    return (
      isEqual(frameOf(before), frameOf(after)) &&
      after.nodes.every((inner) => {
        const { id, join } = inner.definition;
        const [old, ran] = [before.find(id), earlier.childNamed(id)];
        return (
          old && old.definition.join === join && (!ran?.status || ran.status === "skipped" || this.isWhole(ran, inner))
        );
      })
    );
  }

  /** A task's payload, a slot's inputs, or the elements of a `for_each`. */
  hasSameInput(earlier: RunNode, spec: PlanNode): boolean {
    const old = earlier.spec;
    if (old.role !== spec.role || !old.forEach !== !spec.forEach) return false;
    return earlier.role === "each"
      ? isEqual(old.definition.for_each, spec.definition.for_each) || this.rendersAlike(earlier, spec, "forEach")
      : isEqual(payloadOf(old.definition), payloadOf(spec.definition)) || this.rendersAlike(earlier, spec, "payload");
  }

  private rendersAlike(earlier: RunNode, spec: PlanNode, template: "payload" | "forEach"): boolean {
    // A secret stands for itself, so that another secret is a change.
    const secrets = new Map([...earlier.spec.secretNames, ...spec.secretNames].map((name) => [name, `\0${name}`]));
    const scope = new NodeScope(this.source, this.host, earlier.frame, earlier, secrets);
    const render = (of: Template | undefined): Json => of?.render(scope) ?? null;
    try {
      return isEqual(render(earlier.spec[template]), render(spec[template]));
    } catch {
      return false;
    }
  }

  private essenceOf(spec: PlanNode): string {
    let essence = this.essences.get(spec);
    essence ??= canonicalJson([
      { ...spec.definition, ...NO_FIELDS },
      spec.dataLinks.map(({ edge }) => describeEdge(edge)).sort(),
      // A condition's result is made of the keys that its edges have.
      [...new Set(spec.vertex.outgoing.flatMap(({ edge }) => edge.condition_key ?? []))].sort(),
    ]);
    this.essences.set(spec, essence);
    return essence;
  }
}
