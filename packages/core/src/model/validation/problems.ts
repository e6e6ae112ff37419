import type { Link, Vertex } from "../graph";
import type { JsonPath } from "../json";

export interface Problem {
  code: string;
  /** The cause and the fix. */
  message: string;
  node_id?: string;
  edge_id?: string;
  /** The keys that lead to it in the definition, such as `["nodes", 2, "task_type"]`. */
  path: JsonPath;
}

export interface ValidationResult {
  errors: Problem[];
  warnings: Problem[];
}

export type Place = Pick<Problem, "node_id" | "edge_id" | "path">;

export function atNode(vertex: Vertex, ...path: JsonPath): Place {
  return { node_id: vertex.node.id, path: ["nodes", vertex.position, ...path] };
}

export function atEdge(link: Link, ...path: JsonPath): Place {
  return { edge_id: link.edge.id, path: ["edges", link.position, ...path] };
}

export function inside(place: Place, path: JsonPath): Place {
  return { ...place, path: [...place.path, ...path] };
}

/** Of one code. More would help nobody, and could be a hundred times the size of the workflow. */
const MOST_PROBLEMS = 1000;

export class Problems implements ValidationResult {
  readonly errors: Problem[] = [];
  readonly warnings: Problem[] = [];
  readonly #counts = new Map<string, number>();

  error(code: string, place: Place, message: string): void {
    if (this.#hasRoom(`error ${code}`)) this.errors.push({ code, message, ...place });
  }

  warn(code: string, place: Place, message: string): void {
    if (this.#hasRoom(`warning ${code}`)) this.warnings.push({ code, message, ...place });
  }

  #hasRoom(kind: string): boolean {
    const count = (this.#counts.get(kind) ?? 0) + 1;
    this.#counts.set(kind, count);
    return count <= MOST_PROBLEMS;
  }
}
