import { createHash } from "node:crypto";
import { FredicaError } from "../../model/errors";
import { canonicalJson } from "../../model/json";
import { quote } from "../../model/suggest";
import type { Clock } from "../ports/clock";
import { writeOne } from "../ports/guarded-store";
import type { StoreConnection, StoredDocument } from "../ports/store";
import { tenantKey } from "./collections";
import { writeOnce } from "./write-once";

export const RECEIPTS = "requests";

export interface StoredReceipt<Note = unknown> {
  readonly hash: string;
  readonly note: Note;
  /** Unix milliseconds. */
  readonly at: number;
}

/** Gives the documents that record a write's answer. They must be stored in the same transaction as the write. */
export type Receipt<Note> = (note: Note) => StoredDocument[];

export interface IdempotentWrite<Note, Answer> {
  readonly requestId: string | null | undefined;
  /** The call's name and arguments, which are known to be JSON. */
  readonly body: unknown;
  /** Other forms that the same request may have been recorded in. */
  readonly otherBodies?: readonly unknown[];
  /** Gives undefined if the store refused it, as something changed meanwhile. It is then called again. */
  attempt(receipt: Receipt<Note>): Promise<Answer | undefined>;
  /** Rebuilds the first answer. */
  replay(note: Note): Answer | Promise<Answer>;
}

const NO_RECEIPT = (): StoredDocument[] => [];

export function fingerprint(value: unknown): string {
  return createHash("sha256").update(canonicalJson(value)).digest("base64url");
}

/** Makes each write happen at most once for its `request_id`. */
export class Receipts {
  constructor(
    private readonly store: StoreConnection,
    private readonly clock: Clock,
  ) {}

  write<Note, Answer>(tenantId: string | null, write: IdempotentWrite<Note, Answer>): Promise<Answer> {
    const { requestId } = write;
    if (requestId === undefined || requestId === null) return writeOnce(() => write.attempt(NO_RECEIPT), undefined);

    const key = tenantKey(tenantId, requestId);
    const hash = fingerprint(write.body);
    const receipt: Receipt<Note> = (note) => {
      const stored: StoredReceipt = { hash, note, at: this.clock.now() };
      return [{ collection: RECEIPTS, id: key, version: 1, body: JSON.stringify(stored) }];
    };
    return writeOnce<StoredReceipt<Note>, Answer>(() => write.attempt(receipt), {
      requestId,
      find: () => this.store.readDocument(RECEIPTS, key).then((stored) => stored && JSON.parse(stored.body)),
      matches: (first) =>
        first.hash === hash || (write.otherBodies ?? []).some((body) => fingerprint(body) === first.hash),
      replay: ({ note }) => replay(write, note, requestId),
    });
  }

  /** For a job of many transactions, which is safe to do again. Its answer is recorded once it is complete. */
  finish<Answer>(
    tenantId: string | null,
    requestId: string | null | undefined,
    body: unknown,
    job: () => Promise<Answer>,
  ): Promise<Answer> {
    return this.write<Answer, Answer>(tenantId, {
      requestId,
      body,
      replay: (answer) => answer,
      attempt: async (receipt) => this.record(receipt, await job()),
    });
  }

  /** Ends an attempt whose work is stored already. */
  async record<Answer>(receipt: Receipt<Answer>, answer: Answer): Promise<Answer | undefined> {
    const documents = receipt(answer);
    return documents.length === 0 || (await writeOne(this.store, { documents })) ? answer : undefined;
  }
}

/** A receipt outlives its run. A bare "not found" would invite the caller to start the work again under a new id. */
async function replay<Note, Answer>(
  write: IdempotentWrite<Note, Answer>,
  note: Note,
  requestId: string,
): Promise<Answer> {
  try {
    return await write.replay(note);
  } catch (error) {
    if (!(error instanceof FredicaError) || error.code !== "run_not_found") throw error;
    const message = `request_id ${quote(requestId)} was carried out before, and its run ${quote(String(error.details.id))} has been deleted since. Nothing was done again.`;
    throw new FredicaError("run_not_found", message, { ...error.details, request_id: requestId });
  }
}
