import { stringify } from "yaml";
import { printResult } from "./streams";

/** Gives the name "<<" its quotes. */
const MERGE_KEY = { tag: "tag:yaml.org,2002:merge", default: true, test: /^<<$/, resolve: String };
const STYLE = { lineWidth: 0, aliasDuplicateObjects: false, compat: [MERGE_KEY] };

export function toYaml(value: unknown): string {
  // A line break at the end of the last text is part of it.
  return stringify(value, STYLE).replace(/\n$/, "");
}

/** Text is printed as it is, and the rest as YAML. */
export function printValue(value: unknown): void {
  printResult(typeof value === "string" ? value : toYaml(value));
}
