export type { WriteOptions } from "./file-checks";
export { explainFileError, quote } from "./file-errors";
export { FileRoots } from "./file-roots";
