import type { RunStatus } from "@fredica/core";
import type { Generated } from "kysely";

/** The prefix lets the tables share a database with the host's own. */
export interface Tables {
  fredica_schema: { version: number };
  fredica_runs: {
    key: Generated<number>;
    id: string;
    tenant_id: string | null;
    workflow_def_id: string;
    material_id: string | null;
    status: RunStatus;
    header: string;
  };
  fredica_events: {
    /** The run's key in the high bits and `seq` in the low, so that one B-tree keeps each run's events together. */
    id: number;
    type: string;
    at: number;
    node: string | null;
    detail: string | null;
    /** On the last event of each write. Keeping it here spares each step an update of its run. */
    progress: string | null;
    input: string | null;
    output: string | null;
  };
  fredica_agenda: { run_id: string; topic: string; rank: number };
  fredica_documents: { collection: string; id: string; version: number; body: string };
  fredica_leases: { id: Generated<number>; expires_at: number; body: string };
}
