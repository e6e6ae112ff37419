import type { Executor } from "@fredica/core";
import type { FileRoots } from "./file-roots";

const MOST_KEPT = 100;

/**
 * Gives a pack's executors, each of which does a tenant's task with that tenant's roots, so that none can forget to.
 * `make` is called once for the host and again for tenants, and must give the same task types in the same order.
 */
export function perTenant(roots: FileRoots, make: (roots: FileRoots) => Executor[]): Executor[] {
  const ofHost = make(roots.forTenant(null));
  const packs = new Map<string, Executor[]>();
  const packOf = (tenantId: string | null): Executor[] => {
    if (!tenantId) return ofHost;
    const pack = packs.get(tenantId) ?? make(roots.forTenant(tenantId));
    if (packs.size >= MOST_KEPT) packs.clear();
    packs.set(tenantId, pack);
    return pack;
  };
  return ofHost.map((executor, position): Executor => {
    const ownOf = (tenantId: string | null): Executor => packOf(tenantId)[position] as Executor;
    return {
      ...executor,
      run: (payload, task) => ownOf(task.tenantId).run(payload, task),
      ...(executor.dryRun && { dryRun: (payload, task) => ownOf(task.tenantId).dryRun?.(payload, task) }),
    };
  });
}
