import type { MessagePort } from "node:worker_threads";
import type { ConditionValue } from "../../ports/condition-evaluator";

/**
 * The cell of `WorkerSetup.cells` that tells what the worker is doing: minus a request's id while it copies the scope
 * in, the id while the expression runs, and 0 between requests.
 */
export const ACTIVITY = 0;

/**
 * The other cells are tickets. One holds a request's id from when it is sent until one side clears it: the worker to
 * start the request, or the host to take it back.
 */
export const TICKETS = 128;

export function takeTicket(cells: Int32Array, ticket: number, id: number): boolean {
  return Atomics.compareExchange(cells, ticket, id, 0) === id;
}

export interface WorkerSetup {
  readonly port: MessagePort;
  /** Shared by both threads. */
  readonly cells: Int32Array;
  readonly packedWasm: string;
  readonly conditionBytes: number;
}

export type Outcome =
  | readonly [kind: "value", value: ConditionValue]
  | readonly [kind: "invalid" | "threw", description: string]
  | readonly [kind: "memory"];

export type WorkerRequest = readonly [id: number, ticket: number, expression: string, scope: string];

/** A `spent` worker takes no more requests: it holds too much memory, or has crashed. */
export type WorkerReply = readonly [id: number, spent: boolean, ...outcome: Outcome];
