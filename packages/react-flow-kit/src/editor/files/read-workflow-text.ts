import { type EditableDefinition, getOwn, isObject, type Json, parseExactJson } from "@fredica/core/model";
import { openDefinition } from "../state/open";

export interface WorkflowText {
  definition: EditableDefinition;
  /** The names of the user's own sub-workflows that came with it. */
  subWorkflows: string[];
}

/** Reads a workflow, or a file that `definitions.export` wrote. Throws a `SyntaxError` if it is not JSON, or an `InexactNumberError`. */
export function readWorkflowText(text: string, previous?: EditableDefinition): WorkflowText {
  // `trim` also drops a byte order mark.
  const parsed: Json = parseExactJson(text.trim());
  const inner = getOwn(parsed, "definition");
  const children = getOwn(parsed, "sub_workflows");
  return {
    definition: openDefinition(isObject(inner) ? inner : parsed, previous),
    subWorkflows: (Array.isArray(children) ? children : [])
      .filter((child) => getOwn(child, "source_type") !== "system")
      .map((child) => String(getOwn(child, "name"))),
  };
}
