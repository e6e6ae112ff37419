import { AsyncLocalStorage } from "node:async_hooks";

/** Every copy of this package shares it. */
const SCOPE = Symbol.for("fredica.tenantScope");
const shared = globalThis as { [SCOPE]?: AsyncLocalStorage<string | null> };

/** Holds the tenant of the task whose code is running. It slows promises down, so tasks have none until this is called. */
export function tenantScope(): Pick<AsyncLocalStorage<string | null>, "getStore"> {
  shared[SCOPE] ??= new AsyncLocalStorage();
  return shared[SCOPE];
}

export function asTenant<Result>(tenantId: string | null, work: () => Result): Result {
  const scope = shared[SCOPE];
  return scope && (scope.getStore() ?? null) !== tenantId ? scope.run(tenantId, work) : work();
}
