import { isDeepStrictEqual } from "node:util";
import type { JsonObject, NodeRecord, ResumeOptions, Run, RunEvent, TaskContext } from "@fredica/core";
import type { NodeOutcome } from "../reference/predict";
import type { Workflow } from "../workflows/workflow";

export type Call = Pick<TaskContext, "runId" | "nodeId" | "attempt" | "idempotencyKey">;

/** A step of a task's `task.once`, as the world outside saw it. */
export interface Send extends Pick<Call, "runId" | "nodeId" | "attempt"> {
  /** "performed": the effect happened. "received": `once` returned. */
  readonly kind: "performed" | "received";
  /** Null if the effect happened and its function threw. */
  readonly receipt: string | null;
}

export type Findings = NonNullable<ResumeOptions["settle"]>;

/** What is known of one run of a generated workflow, once the engines are done with it. */
export interface RunEvidence {
  readonly workflow: Workflow;
  readonly run: Run;
  /** The stored ones. */
  readonly events: readonly RunEvent[];
  readonly calls: readonly Call[];
  readonly sends?: readonly Send[] | undefined;
  /** What the resume that made it said of uncertain effects. */
  readonly settle?: Findings | undefined;
  /** Of a dry run, by paths with no index. */
  readonly mocks?: JsonObject | undefined;
  /** What its scripted tasks were told. */
  readonly isFirstRun: boolean;
  /** The engines' `limits.interruptions`. */
  readonly interruptions: number;
  /** The run that it resumed, or took its earlier results from. */
  readonly source?: { readonly evidence: RunEvidence; readonly isResumed: boolean } | undefined;
}

export interface Violation {
  /** The rule that was broken. */
  readonly invariant: string;
  readonly detail: string;
}

/** By the rule's name: a search for what breaks it. */
export type Invariants<Subject> = Readonly<Record<string, (subject: Subject) => Iterable<string>>>;

export function violationsOf<Subject>(invariants: Invariants<Subject>, subject: Subject): Violation[] {
  const violations: Violation[] = [];
  for (const [invariant, search] of Object.entries(invariants)) {
    for (const detail of search(subject)) violations.push({ invariant, detail });
  }
  return violations;
}

export function* differences(what: string, actual: unknown, expected: unknown): Iterable<string> {
  if (!isDeepStrictEqual(actual, expected))
    yield `${what} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`;
}

export interface ObservedNode extends NodeRecord {
  /** Undefined unless it has ended. */
  readonly outcome: NodeOutcome | undefined;
  /** Completed, skipped or handled. */
  readonly isSettled: boolean;
  readonly events: readonly RunEvent[];
}

export interface ObservedRun extends RunEvidence {
  /** By path. */
  readonly nodes: ReadonlyMap<string, ObservedNode>;
}

export function observe(evidence: RunEvidence): ObservedRun {
  const eventsByPath = new Map(evidence.run.nodes.map((record): [string, RunEvent[]] => [record.node_def_id, []]));
  for (const event of evidence.events) if ("node_id" in event) eventsByPath.get(event.node_id)?.push(event);
  const nodes = new Map<string, ObservedNode>();
  for (const record of evidence.run.nodes) {
    const events = eventsByPath.get(record.node_def_id) ?? [];
    const handled = events.some((event) => "handled" in event && event.handled);
    const isSettled = handled || record.status === "completed" || record.status === "skipped";
    nodes.set(record.node_def_id, { ...record, outcome: outcomeOf(record, handled), isSettled, events });
  }
  return { ...evidence, nodes };
}

function outcomeOf({ status, result, error }: NodeRecord, handled: boolean): NodeOutcome | undefined {
  if (status === "completed") return { status, result };
  if (status === "failed") return { status, code: error?.code ?? "", handled };
  return status === "skipped" || status === "cancelled" ? { status } : undefined;
}
