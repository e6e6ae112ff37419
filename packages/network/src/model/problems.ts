import { type JsonPath, quote } from "@fredica/core/model";
import type { Contract } from "./contract";
import type { Element } from "./graph";
import type { ElementKind } from "./network";

export type NetworkProblemCode =
  | "duplicate_id"
  | "input_type_mismatch"
  | "input_unfilled"
  | "invalid_source"
  | "invalid_target"
  | "invalid_workflow"
  | "output_missing"
  | "output_not_object"
  | "unknown_workflow"
  | "unreachable"
  | "workflow_missing";

export interface NetworkProblem {
  code: NetworkProblemCode;
  message: string;
  element_kind: ElementKind;
  element_id: string;
  /** The input that does not get what it needs, or else the element's own field that is wrong. */
  field: string;
  /** For an input, the element whose output was to fill it. */
  from?: { element_kind: ElementKind; element_id: string };
  path: JsonPath;
  /** The entries that cannot be started because of it. */
  entry_ids: string[];
}

export interface NetworkValidation {
  errors: NetworkProblem[];
  warnings: NetworkProblem[];
  entries: { id: string; can_start: boolean }[];
  /** Of each workflow that the network uses and that can run. */
  contracts: Contract[];
}

const LISTS = { entry: "entries", point: "points", link: "links" } as const;

export function describeElement({ kind, id }: Pick<Element, "kind" | "id">): string {
  return `${kind} ${quote(id)}`;
}

/** `sentence` follows the element's name. */
export function problemAt(
  element: Element,
  code: NetworkProblemCode,
  field: string,
  sentence: string,
  from?: Element,
): NetworkProblem {
  const isInput = code === "input_type_mismatch" || code === "input_unfilled";
  return {
    code,
    message: `The ${describeElement(element)} ${sentence}`,
    element_kind: element.kind,
    element_id: element.id,
    field,
    ...(from && { from: { element_kind: from.kind, element_id: from.id } }),
    path: [LISTS[element.kind], element.index, isInput || code.startsWith("output") ? "workflow_def_id" : field],
    entry_ids: [],
  };
}
