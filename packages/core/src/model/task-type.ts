import type { Json, JsonObject, JsonPath } from "./json";

/** What a task does to the world, which decides whether it may run again after its process dies. */
export type Effects = "none" | "repeatable" | "once";

/** A mistake that an executor finds in a node's `payload_tpl`, before any run. */
export interface PayloadProblem {
  code: string;
  message: string;
  /** Its place inside `payload_tpl`. */
  path?: JsonPath;
  /** Default "error". */
  severity?: "error" | "warning";
}

/** The icons that an editor can draw for a task type. */
export const TASK_ICONS = [
  "ai",
  "audio",
  "box",
  "calendar",
  "chat",
  "code",
  "database",
  "delete",
  "download",
  "file",
  "image",
  "mail",
  "payment",
  "scan",
  "search",
  "send",
  "subtitles",
  "upload",
  "user",
  "video",
  "web",
] as const;

export type TaskIcon = (typeof TASK_ICONS)[number];

/** How editors show a task type. None of it changes a run. */
export interface TaskDisplay {
  /** Its name for people. Default: made from `type`, so SEND_INVOICE is "Send invoice". */
  readonly title?: string;
  readonly description?: string;
  /** The heading that it has in the palette. */
  readonly category?: string;
  /** Default: picked by the words of `type`. */
  readonly icon?: TaskIcon;
  /** Leaves it out of the palette. Workflows that use it still open, save and run. */
  readonly hidden?: boolean;
}

/** For a task whose result depends on its payload. It is only for editors, and nothing is checked against it. */
export interface OutputHint {
  /** The field of the payload that holds the result's JSON Schema. */
  readonly field: string;
  /** The result's JSON Schema where that field is not set. */
  readonly otherwise?: JsonObject;
}

/** A task type as data: what validation and an editor need to know of an executor. */
export interface TaskType extends TaskDisplay {
  type: string;
  effects: Effects;
  input_schema?: JsonObject;
  output_schema?: JsonObject;
  output_hint?: OutputHint;
}

/** A task type, with its executor's own check where the executor is at hand. */
export interface CheckableTaskType extends TaskType {
  validate?(payloadTemplate: Json): readonly PayloadProblem[];
}
