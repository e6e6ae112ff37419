import { stringify } from "yaml";
import { printResult } from "./streams";

export function toYaml(value: unknown): string {
  return stringify(value, { lineWidth: 0, aliasDuplicateObjects: false }).trimEnd();
}

/** Text is printed as it is, and the rest as YAML. */
export function printValue(value: unknown): void {
  printResult(typeof value === "string" ? value : toYaml(value));
}
