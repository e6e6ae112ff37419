import type { FrozenJson } from "../../model/frozen-json";
import type { Json } from "../../model/json";
import type { DraftNode } from "../../model/nodes/index";
import type { Role } from "../plan";
import type { RunNode } from "../run-node";
import type { Step } from "../step";

/** How one kind of node starts, ends and resumes. What `start`, `payload` or `result` throws fails the node. */
export interface NodeRules {
  readonly role: Role;
  /** A dry run can be given its result. */
  readonly takesMocks?: boolean;
  /** Its incoming edges have let it run. */
  start(step: Step, node: RunNode): void;
  /** For an attempt: which workers can make it. */
  topic?(definition: DraftNode): string;
  /** For an attempt: what is put on record with it. */
  payload?(step: Step, node: RunNode): FrozenJson | null;
  /** The time that it slept until has come. Without this it is queued for another attempt. */
  onTime?(step: Step, node: RunNode): void;
  /** For a slot: its result, once all inside it has ended well. */
  result?(step: Step, node: RunNode): FrozenJson | null;
  /** Why a value that a start's `context` gives cannot stand as its result. */
  faultOfGiven?(result: Json): string | undefined;
}
