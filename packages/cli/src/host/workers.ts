import type { StoreConnection } from "@fredica/core";
import { taskTypesOf } from "@fredica/core/internal";

/** What the live engines offer to the runs that no command owns. */
export async function workersTaskTypes(store: StoreConnection): Promise<Set<string>> {
  const leases = await store.listLeases();
  return new Set(
    leases
      .filter(({ body, expired }) => !expired && !JSON.parse(body).is_selective)
      .flatMap((lease) => taskTypesOf(lease)),
  );
}

export async function hasWorkers(store: StoreConnection): Promise<boolean> {
  return (await workersTaskTypes(store)).size > 0;
}
