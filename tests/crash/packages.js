// Worker processes have no TypeScript loader, so these tests use the built packages, as a host would.
export * from "../../packages/core/dist/index.js";
export * from "../../packages/queue-bullmq/dist/index.js";
export * from "../../packages/store-postgres/dist/index.js";
export * from "../../packages/store-sqlite/dist/index.js";
export * from "../../packages/testing/dist/index.js";
