import type { FredicaError } from "../../model/errors";
import type { RunState } from "../../scheduler/run-state";
import type { Step } from "../../scheduler/step";
import type { DocumentWrite, RunCursor } from "../ports/store";

/** A call that waits for an order. */
export interface Caller {
  /** Stored with the run's changes. If one is refused, so are they. */
  documents(cursor: RunCursor): DocumentWrite[];
  /** `state` is undefined if the write was refused. It must be read at once. */
  resolve(state: RunState | undefined): void;
  reject(error: unknown): void;
}

/** Something to be done to a run, inside a transaction. */
export interface Order {
  apply(step: Step): void;
  /** What its last `apply` did is stored. */
  onStored?(): void;
  /** It will never be carried out, as its run is gone or the engine has stopped. */
  onDropped?(error: FredicaError): void;
  /** If the store fails, the caller is told. An order with no caller is kept and tried again. */
  readonly caller?: Caller;
}

/** Makes a new run's state and first changes. It can be called again, if storing them fails. */
export type Opening = () => Step;
