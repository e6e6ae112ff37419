import type { Catalogue, EditableDefinition, TaskType } from "@fredica/core/model";
import { useMemo } from "react";
import type { KitClient } from "../provider/client";
import { slotTargets, useWithSubWorkflows } from "../provider/definitions";
import { useResource } from "../provider/resources";

export interface LoadedCatalogue extends Catalogue {
  /** Until these are true, validation must not take what is missing for unknown. */
  hasTaskTypes: boolean;
  hasSubWorkflows: boolean;
  error: Error | null;
  retry(): void;
}

export function useCatalogue(
  client: KitClient | undefined,
  definition: EditableDefinition,
  given: readonly TaskType[] | undefined,
): LoadedCatalogue {
  const types = useResource(["taskTypes"], () => client?.taskTypes() ?? [], { enabled: !!client && !given });
  const children = useWithSubWorkflows(client, slotTargets(definition));
  const taskTypes = given ?? types.data;
  const { data: found } = children;
  const hasSubWorkflows = !!found && !children.isPlaceholderData;
  const { error, refetch } = types;
  return useMemo(
    () => ({
      taskTypes: new Map(taskTypes?.map((taskType) => [taskType.type, taskType])),
      findSubWorkflow: (id) => found?.get(id)?.runs ?? undefined,
      hasTaskTypes: !!taskTypes,
      hasSubWorkflows,
      error,
      retry: () => void refetch(),
    }),
    [taskTypes, found, hasSubWorkflows, error, refetch],
  );
}
