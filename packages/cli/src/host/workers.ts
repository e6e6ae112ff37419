import type { StoreConnection } from "@fredica/core";

/** What the live engines offer to the runs that no command owns. */
export async function workersTaskTypes(store: StoreConnection): Promise<Set<string>> {
  const leases = await store.listLeases();
  return new Set(leases.flatMap(({ body, expired }) => (expired ? [] : JSON.parse(body).task_types)));
}

export async function hasWorkers(store: StoreConnection): Promise<boolean> {
  return (await workersTaskTypes(store)).size > 0;
}
