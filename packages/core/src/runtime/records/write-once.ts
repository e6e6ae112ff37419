import { FredicaError } from "../../model/errors";
import { quote } from "../../model/suggest";

/** Where a write's receipt is kept. The write must store it in its own transaction, as a document that is new. */
export interface ReceiptKeeping<Receipt, Answer> {
  readonly requestId: string;
  find(): Promise<Receipt | undefined>;
  /** Whether a receipt is of this very request, and not of another with its id. */
  matches(receipt: Receipt): boolean;
  /** Rebuilds the first answer. */
  replay(receipt: Receipt): Answer | Promise<Answer>;
}

/**
 * Makes a write at most once for its `request_id`, if it has one. `attempt` gives undefined if the store refused it, as
 * something changed meanwhile, and is then called again.
 */
export async function writeOnce<Receipt, Answer>(
  attempt: () => Promise<Answer | undefined>,
  keeping: ReceiptKeeping<Receipt, Answer> | undefined,
): Promise<Answer> {
  for (let failure: { error: unknown } | undefined; ; ) {
    const receipt = keeping && (await keeping.find());
    if (keeping && receipt !== undefined) {
      if (keeping.matches(receipt)) return keeping.replay(receipt);
      const message = `request_id ${quote(keeping.requestId)} was used for a different request. Give each request its own.`;
      throw new FredicaError("idempotency_conflict", message, { request_id: keeping.requestId });
    }
    if (failure) throw failure.error;
    try {
      const answer = await attempt();
      if (answer !== undefined) return answer;
    } catch (error) {
      // A copy of this request may have got there first, and be the very cause of the failure.
      failure = { error };
    }
  }
}
