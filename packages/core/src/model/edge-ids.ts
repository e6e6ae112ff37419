import type { EdgeInput } from "./definition";

/** An edge in one line, such as `a->b`, `check:yes->b`, `a!->fallback` or `a.text->b.prompt`. */
export function describeEdge(edge: EdgeInput): string {
  const from = `${edge.source_node_id}${marked(".", edge.source_handle)}${marked(":", edge.condition_key)}`;
  return `${from}${edge.on_error ? "!" : ""}->${edge.target_node_id}${marked(".", edge.target_handle)}`;
}

function marked(mark: string, text: string | undefined): string {
  return text === undefined ? "" : `${mark}${text}`;
}

/** Gives ids to edges that have none: the edge in one line, with `#2` for its second copy. */
export class EdgeIds {
  private readonly copies = new Map<string, number>();

  constructor(readonly taken = new Set<string>()) {}

  derive(edge: EdgeInput): string {
    const base = describeEdge(edge);
    let id = base;
    while (this.taken.has(id)) {
      const copy = (this.copies.get(base) ?? 1) + 1;
      this.copies.set(base, copy);
      id = `${base}#${copy}`;
    }
    this.taken.add(id);
    return id;
  }
}
