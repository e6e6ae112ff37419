// What Fredica's own packages share with the engine. Any release may change it.

export * from "./model/index";
export { checkExecutor } from "./runtime/api/executor-check";
export { secretLookupOf } from "./runtime/api/options";
export { pageOfDocuments, pageOfEvents } from "./runtime/ports/page-bytes";
export { urlPasswordProblem, whileClosing } from "./runtime/ports/server-connections";
export { tenantScope } from "./runtime/ports/tenant-scope";
export { fingerprint } from "./runtime/records/receipts";
export { checkFields, checkId } from "./runtime/records/request-checks";
export { decodeHeader } from "./runtime/records/runs/run-codec";
export { taskTypesOf } from "./runtime/records/task-catalog";
export { type ReceiptKeeping, writeOnce } from "./runtime/records/write-once";
export { isOwned, OWNED_TOPIC } from "./scheduler/topics";
