import type { Definitions, Runs, TaskType } from "@fredica/core";

/** What the components call. The client of `@fredica/http/client` fits, and so does an engine. */
export interface KitClient {
  definitions: Pick<
    Definitions,
    | "create"
    | "get"
    | "list"
    | "update"
    | "delete"
    | "fork"
    | "versions"
    | "validate"
    | "export"
    | "import"
    | "upgradeFork"
  >;
  runs: Pick<Runs, "start" | "get" | "summary" | "node" | "definitions" | "events" | "cancel" | "resume" | "signal"> &
    Partial<Pick<Runs, "latest">>;
  /** With these, the editor offers the names of secrets and models. */
  secrets?: { list(query?: { limit?: number }): Promise<{ items: { name: string }[] }> };
  models?: { list(): Promise<{ items: { id: string }[] }> };
  /** Says whose data the client gives. Two clients with the same `id` can take each other's place. */
  account(): Promise<{ id: string }>;
  taskTypes(): readonly TaskType[] | Promise<readonly TaskType[]>;
}
