export interface Finding {
  name: string;
  /** "missing" is something that only some workflows need. "failed" stops the command, or all media tasks. */
  status: "ok" | "missing" | "failed";
  detail: string;
}
