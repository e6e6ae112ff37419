export { type Catalogue, graphOf } from "./catalogue";
export { branchKeys, type ConnectionRefusal, nextBranchKey, nodePorts, refuseConnection } from "./connections";
export {
  type EditableDefinition,
  type EditableNode,
  forkMayChange,
  identifyEdge,
  isBehindParent,
  readEditable,
  reidentifyEdge,
  soundEdge,
  soundNode,
} from "./editable";
export { followFields, type ReadPath, type Renames, renameNodes } from "./rename";
export { conditionAccessor } from "./rename-reads";
export {
  ENDS_BRANCH,
  fieldsOf,
  type HostNames,
  MAY_BE_SKIPPED,
  type Site,
  schemaAt,
  scopeSchema,
  typeNames,
} from "./scope";
