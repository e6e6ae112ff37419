import { CORE_SCHEMA, dump, mergeTag, realMapTag } from "js-yaml";
import { printResult } from "./streams";

const STYLE = {
  // A Map keeps names such as "2" and "1" in their order.
  schema: CORE_SCHEMA.withTags(realMapTag, mergeTag),
  quoteStyle: "double",
  lineWidth: -1,
  noRefs: true,
  // Leaves out a field that is undefined.
  skipInvalid: true,
  // The engine has limits of its own.
  maxDepth: Number.POSITIVE_INFINITY,
  maxOutputLength: Number.POSITIVE_INFINITY,
} as const;

export function toYaml(value: unknown): string {
  return dump(value, STYLE).trimEnd();
}

/** Text is printed as it is, and the rest as YAML. */
export function printValue(value: unknown): void {
  printResult(typeof value === "string" ? value : toYaml(value));
}
