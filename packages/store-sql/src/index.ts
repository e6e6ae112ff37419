export { createCompiler } from "./compiler";
export type { SqlDialect } from "./dialect";
export { listRunsQuery, type RunListQuery, toPage } from "./listing";
export { isCurrentSchema, migrationsFrom } from "./migrations";
export * from "./queries";
export type { Tables } from "./tables";
