import { FredicaError } from "../../../model/errors";
import { hasEnded } from "../../../model/run";
import { quote } from "../../../model/suggest";
import type { StoreConnection, StoredDocument } from "../../ports/store";
import { tenantKey } from "../collections";

/** A mark for each run that has been resumed, so that only one resume can be stored. */
export const RESUMES = "resumes";

export interface ResumeMark {
  /** The run that resumed it. */
  readonly run_id: string;
  /** Unix milliseconds. */
  readonly at: number;
}

interface RunName {
  readonly id: string;
  readonly tenant_id: string | null;
}

export function resumeMark({ id, tenant_id }: RunName, run_id: string, at: number): StoredDocument {
  const mark: ResumeMark = { run_id, at };
  return { collection: RESUMES, id: tenantKey(tenant_id, id), version: 1, body: JSON.stringify(mark) };
}

/** The id of the run that resumed this one. */
async function successorOf(store: StoreConnection, { id, tenant_id }: RunName): Promise<string | undefined> {
  const document = await store.readDocument(RESUMES, tenantKey(tenant_id, id));
  return document && (JSON.parse(document.body) as ResumeMark).run_id;
}

/** This run, or the last in its line of resumes, if that has not ended. */
export async function activeRunFrom(store: StoreConnection, run: RunName): Promise<string | undefined> {
  for (let id: string | undefined = run.id; id !== undefined; id = await successorOf(store, { ...run, id })) {
    const [head] = await store.readRunHeads([id]);
    if (head && !hasEnded(head.status)) return id;
  }
  return undefined;
}

export async function refuseIfResumed(store: StoreConnection, run: RunName): Promise<void> {
  const run_id = await successorOf(store, run);
  if (run_id === undefined) return;
  const message = `The run ${quote(run.id)} was resumed already, as ${quote(run_id)}. Follow or resume that one.`;
  throw new FredicaError("already_resumed", message, { run_id });
}
