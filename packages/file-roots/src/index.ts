export type { WriteOptions } from "./file-checks";
export { quote } from "./file-errors";
export { FileRoots } from "./file-roots";
export { perTenant } from "./per-tenant";
export type { Root } from "./root-list";
export { refusingSecrets } from "./secret-fields";
