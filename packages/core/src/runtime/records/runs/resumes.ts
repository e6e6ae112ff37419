import { FredicaError } from "../../../model/errors";
import { hasEnded, hasWorkLeft, type RunSummary } from "../../../model/run";
import { quote } from "../../../model/suggest";
import type { StoreConnection, StoredDocument } from "../../ports/store";
import { tenantKey } from "../collections";
import { decodeSummary } from "./run-codec";

/** A mark for each run that has been carried on, by a resume or a start from it, so that its work is done only once. */
export const RESUMES = "resumes";

export interface ResumeMark {
  /** The run that carried it on. */
  readonly run_id: string;
  /** Unix milliseconds. */
  readonly at: number;
}

export interface RunName {
  readonly id: string;
  readonly tenant_id: string | null;
}

export function resumeMark({ id, tenant_id }: RunName, run_id: string, at: number): StoredDocument {
  const mark: ResumeMark = { run_id, at };
  return { collection: RESUMES, id: tenantKey(tenant_id, id), version: 1, body: JSON.stringify(mark) };
}

/** The id of the run that carried this one on. */
export async function successorOf(store: StoreConnection, { id, tenant_id }: RunName): Promise<string | undefined> {
  const document = await store.readDocument(RESUMES, tenantKey(tenant_id, id));
  return document && (JSON.parse(document.body) as ResumeMark).run_id;
}

/** This run, or the last in its line, if that has not ended. */
export async function activeRunFrom(store: StoreConnection, run: RunName): Promise<string | undefined> {
  for (let id: string | undefined = run.id; id !== undefined; id = await successorOf(store, { ...run, id })) {
    const [head] = await store.readRunHeads([id]);
    if (head && !hasEnded(head.status)) return id;
  }
  return undefined;
}

/** The last in a run's line that still exists, which is the run itself if nothing has carried it on. */
export async function followLine(
  store: StoreConnection,
  run: RunSummary,
): Promise<{ latest: RunSummary; isLast: boolean }> {
  let [latest, isLast] = [run, true];
  for (let id = await successorOf(store, run); id !== undefined; id = await successorOf(store, { ...run, id })) {
    const found = await store.readRun(id, { limit: 1, light: true });
    if (found) latest = decodeSummary(found.run);
    isLast = found !== undefined;
  }
  return { latest, isLast };
}

export async function refuseIfCarriedOn(store: StoreConnection, run: RunName): Promise<void> {
  const run_id = await successorOf(store, run);
  if (run_id !== undefined) throw alreadyResumed(run, run_id);
}

/**
 * The run whose work a start from `source` takes over, and which can then not be resumed. A failure that another run is
 * mending or has mended cannot be started from, as whoever asks does not know of that run.
 */
export async function takenOverBy(store: StoreConnection, source: RunSummary): Promise<RunName | undefined> {
  if (!hasWorkLeft(source)) return undefined;
  const { latest, isLast } = await followLine(store, source);
  if (hasWorkLeft(latest)) return isLast ? latest : undefined;
  if (source.status === "completed") return undefined;
  throw alreadyResumed(source, latest.id);
}

function alreadyResumed({ id }: RunName, run_id: string): FredicaError {
  const message = `The run ${quote(id)} has been carried on already, as ${quote(run_id)}. Follow that one, or go on from it.`;
  return new FredicaError("already_resumed", message, { run_id });
}
