import type { Problem, ValidationResult } from "@fredica/core/model";

export interface Finding extends Problem {
  severity: "error" | "warning";
}

export interface ProblemIndex {
  /** Errors first. */
  all: readonly Finding[];
  errorCount: number;
  byNode: ReadonlyMap<string, Finding[]>;
  byEdge: ReadonlyMap<string, Finding[]>;
}

export function findingsOf({ errors, warnings }: ValidationResult): Finding[] {
  return [
    ...errors.map((problem): Finding => ({ ...problem, severity: "error" })),
    ...warnings.map((problem): Finding => ({ ...problem, severity: "warning" })),
  ];
}

export function findingKey({ code, message, path }: Finding): string {
  return JSON.stringify([code, message, path]);
}

export function indexProblems(findings: readonly Finding[]): ProblemIndex {
  const distinct = [...new Map(findings.map((finding) => [findingKey(finding), finding])).values()];
  const errors = distinct.filter(({ severity }) => severity === "error");
  const all = [...errors, ...distinct.filter(({ severity }) => severity !== "error")];
  const groupBy = (field: "node_id" | "edge_id"): Map<string, Finding[]> => {
    const groups = new Map<string, Finding[]>();
    for (const finding of all) {
      const id = finding[field];
      if (id !== undefined && !groups.get(id)?.push(finding)) groups.set(id, [finding]);
    }
    return groups;
  };
  return { all, errorCount: errors.length, byNode: groupBy("node_id"), byEdge: groupBy("edge_id") };
}
