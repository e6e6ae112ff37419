import { useDefinitionList } from "@fredica/react-flow-kit/ui";
import { useMemo } from "react";

/** Each workflow's name by its id. A deleted workflow has none. */
export function useWorkflowNames(): ReadonlyMap<string, string> {
  const { data } = useDefinitionList();
  return useMemo(() => new Map(data?.map(({ id, name }) => [id, name])), [data]);
}
