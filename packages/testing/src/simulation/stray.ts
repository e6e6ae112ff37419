import type { Runs } from "@fredica/core";
import { DEFINITION_ID } from "./author";
import type { Switchboard } from "./switchboard";
import type { World } from "./world";

/** Each call that takes a run's id. */
const CALLS: Record<string, (runs: Runs, id: string, nodeId: string) => Promise<unknown>> = {
  get: (runs, id) => runs.get(id),
  summary: (runs, id) => runs.summary(id),
  node: (runs, id, nodeId) => runs.node(id, nodeId),
  definitions: (runs, id) => runs.definitions(id),
  wait: (runs, id) => runs.wait(id),
  events: (runs, id) => runs.events(id).next(),
  signal: (runs, run_id, node_id) => runs.signal({ run_id, node_id, value: { value: -1 } }),
  cancel: (runs, id) => runs.cancel(id),
  resume: (runs, id) => runs.resume(id),
  delete: (runs, id) => runs.delete(id),
  start: (runs, from_run_id, start_node_id) =>
    runs.start({ workflow_def_id: DEFINITION_ID, from_run_id, start_node_id, execute: true }),
};

/** A start is refused sooner while the tenant's own workflow is deleted. */
const EARLIER_REFUSALS = ["definition_not_found", "invalid_definition"];

/** A tenant uses the id of another's run in every call, and must each time be told that there is no such run. */
export async function stray(world: World, switchboard: Switchboard, engine: number, choice: number): Promise<void> {
  const owner = world.tenantIds.find((id) => id !== switchboard.tenantId);
  if (owner === undefined) return;
  const run = await world.someRun(owner, choice);
  const nodeId = world.scenario.workflow.definition.nodes[0]?.id ?? "";
  const attempts = Object.entries(CALLS).map(async ([name, call]) => {
    const { refusal = "an answer" } = await switchboard.ask(engine, `stray ${name}`, true, ({ runs }) =>
      call(runs, run.id, nodeId),
    );
    if (refusal === "run_not_found" || (name === "start" && EARLIER_REFUSALS.includes(refusal))) return;
    world.violate("a tenant sees nothing of another's", `runs.${name} of ${run.name} got ${refusal}`);
  });
  await Promise.all(attempts);
}
