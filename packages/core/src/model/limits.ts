import { FredicaError } from "./errors";

export interface Limits {
  /** One definition, as JSON. */
  definitionBytes: number;
  /** Nodes in a run, with those inside its slots. */
  nodes: number;
  edges: number;
  /** The items of one `for_each`, times those of each `for_each` around it. */
  forEachItems: number;
  /** How many levels of slots a workflow may hold. */
  subWorkflowDepth: number;
  /** One result, payload or set of inputs, as JSON. */
  resultBytes: number;
  /** All the payloads, results and events of one run, which a process holds in memory while it works on it. */
  runBytes: number;
  /** The memory that all the runs in one process may take, and each may take half of. An engine sets it by its heap. */
  memoryBytes: number;
  jsonDepth: number;
  conditionMs: number;
  conditionBytes: number;
  /** How often one task may lose its process before it fails. */
  interruptions: number;
}

const MIB = 1024 * 1024;

export const DEFAULT_LIMITS: Readonly<Limits> = {
  definitionBytes: 16 * MIB,
  nodes: 50_000,
  edges: 200_000,
  forEachItems: 100_000,
  subWorkflowDepth: 1,
  resultBytes: 16 * MIB,
  runBytes: 1024 * MIB,
  memoryBytes: 4096 * MIB,
  jsonDepth: 100,
  conditionMs: 1000,
  conditionBytes: 128 * MIB,
  interruptions: 10,
};

/** `what` is the start of a sentence, such as "The workflow has 60000 nodes". */
export function limitExceeded(what: string, limit: keyof Limits, limits: Limits): FredicaError {
  const message = `${what}, past limits.${limit} (${limits[limit]}). Make it smaller, or raise that limit.`;
  return new FredicaError("limit_exceeded", message, { limit, max: limits[limit] });
}

/** `what` is the start of a sentence, such as "The run takes about". */
export function outOfMemory(what: string, bytes: number, { memoryBytes }: Limits): FredicaError {
  const message = `${what} ${Math.ceil(bytes / MIB)} MiB of memory, which is too much for limits.memoryBytes (${memoryBytes}). Keep large data in files, or give Node more memory with --max-old-space-size.`;
  return new FredicaError("limit_exceeded", message, { limit: "memoryBytes", max: memoryBytes });
}
