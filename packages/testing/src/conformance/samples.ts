// What the checks store. A sample follows from its id or number, so that a check can make it again to compare.
import type { RunOrigin, RunWrite, StoredDocument, StoredEvent, Write } from "@fredica/core";

export const ORIGIN: RunOrigin = { tenant_id: null, workflow_def_id: "flow", material_id: null, header: "{}" };

export function range(count: number, first = 0): number[] {
  return Array.from({ length: count }, (_, position) => first + position);
}

export function event(seq: number, fields: Partial<StoredEvent> = {}): StoredEvent {
  const texts = { node: `n${seq}`, detail: `"d${seq}"`, input: `"i${seq}"`, output: `"o${seq}"` };
  return { seq, type: "node.completed", at: 1_800_000_000.123 + seq, ...texts, ...fields };
}

export function events(count: number, firstSeq = 1): StoredEvent[] {
  return range(count, firstSeq).map((seq) => event(seq));
}

export function document(id: string, version = 1, body = `${id}@${version}`, collection = "things"): StoredDocument {
  return { collection, id, version, body };
}

/** Makes a pending run with one event, and the progress "p". */
export function newRun(id: string, fields: Partial<RunWrite> = {}): Write {
  return { run: { id, origin: ORIGIN, events: events(1), status: "pending", progress: "p", ...fields } };
}

/** Adds one event to a run whose last is `seq`. The run is then running, and its progress names the new event. */
export function addition(id: string, seq: number, fields: Partial<RunWrite> = {}): Write {
  return { run: { id, events: events(1, seq + 1), status: "running", progress: `p${seq + 1}`, ...fields } };
}
