export type { PostgresPool, PostgresStoreOptions } from "./options";
export { PostgresStore } from "./postgres-store";
