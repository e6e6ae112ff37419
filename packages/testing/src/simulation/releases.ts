import type { DefinitionInput, WorkflowEngine } from "@fredica/core";
import type { World } from "./world";

const BUILT_IN = "built-in";

/** The built-in workflow of one release of the host. */
export function builtInOf(release: number): DefinitionInput & { id: string } {
  return { id: BUILT_IN, name: `Release ${release}`, nodes: [{ id: "end", type: "MERGE" }] };
}

export async function checkBuiltIn(world: World, { runs }: WorkflowEngine, release: number): Promise<void> {
  const { name } = (await runs.pin(BUILT_IN)).definition;
  if (name !== builtInOf(release).name) {
    world.violate("a process starts the built-in workflow that it was given", `release ${release} starts "${name}"`);
  }
}
