import type { TaskType } from "@fredica/core/model";
import { createContext, type ReactNode, useContext, useMemo } from "react";
import { useClient } from "../provider/fredica-provider";
import { useResource } from "../provider/resources";

/** The task types by name, from which cards take their titles and icons. */
export const TaskTypesContext = createContext<ReadonlyMap<string, TaskType>>(new Map());

/** Loads them from the client. Until they come, or if the user may not list them, cards go by the types' names. */
export function ClientTaskTypes({ children }: { children: ReactNode }): ReactNode {
  const client = useClient();
  const { data } = useResource(["taskTypes"], () => client.taskTypes());
  const byName = useMemo(() => new Map(data?.map((taskType) => [taskType.type, taskType])), [data]);
  return <TaskTypesContext.Provider value={byName}>{children}</TaskTypesContext.Provider>;
}

export function useTaskType(type: string | undefined): TaskType | undefined {
  return useContext(TaskTypesContext).get(type ?? "");
}
