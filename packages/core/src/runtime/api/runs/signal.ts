import * as z from "zod";
import type { FredicaError } from "../../../model/errors";
import type { FrozenJson } from "../../../model/frozen-json";
import { identifierSchema } from "../../../model/nodes/fields";
import type { Run } from "../../../model/run";
import { answerWait } from "../../../scheduler/nodes/wait";
import { answerTo } from "../../commit/calls";
import type { Committer } from "../../commit/committer";
import type { RunCursor } from "../../ports/store";
import type { Receipt } from "../../records/receipts";
import { writeOptionsSchema } from "../../records/request-checks";

export const signalSchema = writeOptionsSchema.extend({
  run_id: identifierSchema,
  /** The WAIT node's full path. */
  node_id: z.string(),
  /** Any JSON value that fits the node's `signal_schema`. It becomes the node's result. */
  value: z.unknown().optional(),
});

export type SignalRequest = z.infer<typeof signalSchema>;

/** The answer is judged with the run locked, so of two at once only one is taken. */
export async function signalRun(
  committer: Committer,
  { run_id, node_id }: SignalRequest,
  value: FrozenJson,
  receipt: Receipt<RunCursor>,
): Promise<Run | undefined> {
  let refusal: FredicaError | undefined;
  const run = await answerTo(
    (cursor) => (refusal ? [] : receipt(cursor)),
    (caller) =>
      committer.submit(run_id, {
        apply(step) {
          refusal = answerWait(step, node_id, value);
        },
        caller,
      }),
  );
  if (run && refusal) throw refusal;
  return run;
}
