import { isGone, useDefinitionList, useResource } from "@fredica/react-flow-kit/ui";
import { useMemo } from "react";
import { client } from "../client";

/** Each workflow's name by its id. A deleted workflow has none. */
export function useWorkflowNames(): ReadonlyMap<string, string> {
  const { data } = useDefinitionList();
  return useMemo(() => new Map(data?.map(({ id, name }) => [id, name])), [data]);
}

/** Null if it has been deleted. One that the list lacks may only be newer than the list, so the server is asked. */
export function useWorkflowName(id: string): string | null {
  const names = useWorkflowNames();
  const { data, error } = useResource(
    ["definitions", "name", id],
    async () => (await client.definitions.get(id)).name,
    {
      enabled: names.size > 0 && !names.has(id),
    },
  );
  return names.get(id) ?? (isGone(error) ? null : (data ?? id));
}
