import type { Run } from "../../model/run";
import { finishNow } from "../../model/work";
import { viewOf } from "../../scheduler/run-view";
import type { Runtime } from "../api/runtime";
import type { Opening } from "../services/runs/run-opener";
import type { Order } from "./resident-run";

type Caller = NonNullable<Order["caller"]>;

/** Stores a new run together with documents. Gives undefined, and stores nothing, if one of those has changed. */
export function createRun(
  { committer }: Runtime,
  opening: Opening,
  documents: Caller["documents"],
): Promise<Run | undefined> {
  return answerTo(documents, (caller) => committer.create(opening, caller));
}

export function answerTo(documents: Caller["documents"], submit: (caller: Caller) => void): Promise<Run | undefined> {
  return new Promise((resolve, reject) =>
    submit({ documents, resolve: (state) => resolve(state && finishNow(viewOf(state))), reject }),
  );
}
