import {
  type DefinitionInput,
  type EngineOptions,
  type Json,
  type Run,
  type RunEvent,
  type StartRunRequest,
  WorkflowEngine,
} from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { type Answers, attend, withoutDelays } from "./answers";
import { recording, type TaskCall, type TaskMock, withMocks } from "./stand-ins";

export interface RunWorkflowOptions
  extends Omit<EngineOptions, "store">,
    Omit<StartRunRequest, "workflow_def_id" | "expected_version" | "from_run_id" | "request_id" | "mocks" | "execute"> {
  /** By task type. A mock of one of `executors` keeps its schemas, so it cannot drift from the real thing. */
  mocks?: Readonly<Record<string, TaskMock>>;
  /** The `mocks` of a dry run: results by node path. */
  dryRunMocks?: Readonly<Record<string, Json>>;
  /** By the approval's path. One with no index answers every item of a `for_each`. */
  answers?: Answers;
  /** What the workflow's slots name, innermost first. */
  subWorkflows?: readonly (DefinitionInput & { id: string })[];
  tenantId?: string;
  /** Cancels the run. */
  signal?: AbortSignal;
}

export interface TestRun extends Run {
  /** Every call of an executor's `run` or of a mock, in order. */
  calls: TaskCall[];
  /** Stored and live events, in order. */
  events: RunEvent[];
}

/**
 * Runs a workflow on an engine of its own, in memory and without its delays, until it ends or needs an answer that it
 * was not given. A run that fails is returned like any other. A definition, inputs or an answer that the engine refuses reject.
 */
export async function runWorkflow(definition: DefinitionInput, options: RunWorkflowOptions = {}): Promise<TestRun> {
  const { mocks = {}, answers = {}, subWorkflows = [], executors = [], tenantId, signal, ...rest } = options;
  const { dry_run, dryRunMocks, ...more } = rest;
  const { inputs, material, material_id, target_node_id, start_node_id, context, priority, business_date, ...host } =
    more;
  const request = { inputs, material, material_id, target_node_id, start_node_id, context, priority, business_date };
  const calls: TaskCall[] = [];
  const events: RunEvent[] = [];
  const engine = new WorkflowEngine({
    ...host,
    store: new MemoryStore(),
    executors: withMocks(executors, mocks).map((executor) => recording(executor, calls)),
  });
  engine.on("event", (event) => events.push(event));
  await engine.start();
  try {
    const { definitions, runs } = tenantId === undefined ? engine : engine.forTenant(tenantId);
    for (const child of subWorkflows) await definitions.create(withoutDelays(child, answers));
    const { id: workflow_def_id } = await definitions.create(withoutDelays(definition, answers));
    const { id } = await runs.start({ ...request, workflow_def_id, dry_run, mocks: dryRunMocks, execute: !dry_run });
    const run = await attend(runs, id, answers, signal).catch((error: unknown) => {
      if (!signal?.aborted) throw error;
      return runs.cancel(id);
    });
    return { ...run, calls, events };
  } finally {
    await engine.stop({ graceMs: 0 });
  }
}
