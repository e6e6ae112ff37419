import { closure, type Vertex } from "../model/graph";
import { type Json, type JsonObject, setOwn } from "../model/json";
import type { Limits } from "../model/limits";
import type { Namespace, Reference } from "../model/placeholder";
import { quote } from "../model/suggest";
import { readPath, type TemplateScope } from "../model/template";
import type { RunNode } from "./run-node";
import type { RunState } from "./run-state";

/** What the host gives to every run. */
export interface HostValues {
  readonly paths: Json;
  readonly config: Json;
  readonly limits: Limits;
}

/** What templates and conditions can read from one place in a run. */
export class NodeScope implements TemplateScope {
  readonly limits: Limits;
  built = 0;

  constructor(
    private readonly state: RunState,
    private readonly host: HostValues,
    /** The slot whose nodes and inputs are visible. */
    readonly frame: RunNode,
    /** Undefined for the `output` of the frame's workflow. */
    private readonly reader: RunNode | undefined,
    private readonly secrets?: ReadonlyMap<string, string>,
  ) {
    this.limits = host.limits;
  }

  get inputs(): Json {
    return this.state.inputsOf(this.frame);
  }

  read({ namespace, path }: Reference): Json | undefined {
    const [key] = path;
    const { reader, state } = this;
    switch (namespace as Namespace) {
      case "context":
        return key === undefined ? this.wholeContext() : readPath(this.frame.childNamed(key)?.result, path, 1);
      case "sub":
        if (!reader) return undefined;
        return key === undefined
          ? resultsOf(reader, reader.plan.graph.vertices)
          : readPath(reader.childNamed(key)?.result, path, 1);
      case "inputs":
        return readPath(this.inputs, path);
      case "material":
        return readPath(state.given.material ?? undefined, path);
      case "paths":
        return readPath(this.host.paths, path);
      case "config":
        return readPath(this.host.config, path);
      case "secrets":
        return readPath(this.secrets?.get(key as string), path, 1);
      case "run":
        return readPath({ id: state.header.id, business_date: state.header.business_date }, path);
      case "item":
        return reader?.itemIndex === undefined ? undefined : readPath(reader.parent?.elements[reader.itemIndex], path);
      case "index":
        return readPath(reader?.itemIndex, path);
    }
  }

  whyMissing({ namespace, path: [id] }: Reference): string | undefined {
    if (namespace === "material" && !this.state.given.material) {
      return "the run has no material: pass one, or a material_id that the engine's `materials` option looks up";
    }
    if (id === undefined || (namespace !== "context" && namespace !== "sub")) return undefined;
    const source = (namespace === "sub" ? this.reader : this.frame)?.childNamed(id);
    if (source?.simulated) return `this dry run did not run ${quote(id)}: give it a mock that has this value`;
    if (source?.status === "completed") return undefined;
    return `${quote(id)} ${source?.handled ? "failed" : source?.status === "skipped" ? "was skipped" : "did not run"}`;
  }

  /** Only what is upstream, so that the value does not depend on which branch finishes first. */
  private wholeContext(): JsonObject {
    const { vertices } = this.frame.plan.graph;
    if (!this.reader) return resultsOf(this.frame, vertices);
    const { vertex } = this.reader.spec;
    const upstream = [...closure(vertex, "upstream")].filter((other) => other !== vertex);
    return resultsOf(
      this.frame,
      upstream.sort((a, b) => a.position - b.position),
    );
  }
}

function resultsOf(frame: RunNode, vertices: readonly Vertex[]): JsonObject {
  const results: JsonObject = {};
  for (const { node, position } of vertices) {
    const result = frame.children[position]?.result;
    if (result !== undefined) setOwn(results, node.id, result);
  }
  return results;
}
