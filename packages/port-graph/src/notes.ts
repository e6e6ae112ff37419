/** Something in the graph that the workflow lacks, or has in another form. */
export interface ImportNote {
  code:
    | "unknown_node_type"
    | "unknown_model"
    | "unknown_variable"
    | "dropped_field"
    | "dropped_port"
    | "dropped_edge"
    | "dropped_handles"
    | "renamed_node"
    | "no_instructions";
  /** Its place in the graph, such as `nodes[0].data.nodeParam.serviceId`. */
  path: string;
  message: string;
}

/** What React Flow saves about the state of the screen. */
const SCREEN_STATE = ["viewport", "width", "height", "measured", "selected", "dragging", "positionAbsolute"];

export class Notes {
  readonly list: ImportNote[] = [];

  add(code: ImportNote["code"], path: string, message: string): void {
    this.list.push({ code, path, message });
  }

  /** Notes each field that is not `carried`. Never its value, which may be a key. */
  dropOthers(fields: object, carried: readonly string[], path: string): void {
    for (const [name, value] of Object.entries(fields)) {
      if (value == null || carried.includes(name) || SCREEN_STATE.includes(name)) continue;
      this.add("dropped_field", path ? `${path}.${name}` : name, `"${name}" has no counterpart, and was left out.`);
    }
  }
}
