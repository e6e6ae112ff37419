export { type ImportOptions, importPortGraph } from "./import-port-graph";
export type { ImportNote } from "./notes";
