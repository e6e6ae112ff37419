import { type Catalogue, type Definition, type EditableDefinition, graphOf, type TaskType } from "@fredica/core/model";
import { useMemo } from "react";
import type { KitClient } from "../provider/client";
import { loadRunnable } from "../provider/definitions";
import { useResource } from "../provider/resources";

export interface LoadedCatalogue extends Catalogue {
  /** Until these are true, validation must not take what is missing for unknown. */
  hasTaskTypes: boolean;
  hasSubWorkflows: boolean;
  error: Error | null;
  retry(): void;
}

function slotTargets(definition: EditableDefinition): string[] {
  return [...new Set(graphOf(definition).vertices.flatMap(({ node }) => node.sub_def_id ?? []))].sort();
}

/** Undefined if there is none, which validation then reports. */
async function runnable(client: KitClient, id: string): Promise<Definition | undefined> {
  try {
    return (await loadRunnable(client, id)) ?? undefined;
  } catch (error) {
    if ((error as { code?: string }).code === "definition_not_found") return undefined;
    throw error;
  }
}

async function subWorkflows(client: KitClient, ids: readonly string[]): Promise<Map<string, Definition | undefined>> {
  const found = new Map<string, Definition | undefined>();
  const load = async (id: string): Promise<void> => {
    if (found.has(id)) return;
    found.set(id, undefined);
    const child = await runnable(client, id);
    found.set(id, child);
    if (child) await Promise.all(slotTargets(child).map(load));
  };
  await Promise.all(ids.map(load));
  return found;
}

export function useCatalogue(
  client: KitClient | undefined,
  definition: EditableDefinition,
  given: readonly TaskType[] | undefined,
): LoadedCatalogue {
  const types = useResource(["taskTypes"], () => client?.taskTypes() ?? [], { enabled: !!client && !given });
  const ids = slotTargets(definition);
  const children = useResource(["definitions", "in-slots", ids], () => subWorkflows(client as KitClient, ids), {
    enabled: !!client && ids.length > 0,
    placeholderData: (previous) => previous,
  });
  const taskTypes = given ?? types.data;
  const { data: found } = children;
  const hasSubWorkflows = !!found && !children.isPlaceholderData;
  const { error, refetch } = types;
  return useMemo(
    () => ({
      taskTypes: new Map(taskTypes?.map((taskType) => [taskType.type, taskType])),
      findSubWorkflow: (id) => found?.get(id),
      hasTaskTypes: !!taskTypes,
      hasSubWorkflows,
      error,
      retry: () => void refetch(),
    }),
    [taskTypes, found, hasSubWorkflows, error, refetch],
  );
}
