import type { Run } from "../../model/run";
import { finishNow } from "../../model/work";
import { viewOf } from "../../scheduler/run-view";
import type { Caller } from "./order";

/** The run as `submit` leaves it, stored with these documents. Undefined, with nothing stored, if one of them has changed. */
export function answerTo(documents: Caller["documents"], submit: (caller: Caller) => void): Promise<Run | undefined> {
  return new Promise((resolve, reject) =>
    submit({ documents, resolve: (state) => resolve(state && finishNow(viewOf(state))), reject }),
  );
}
