// What the engine checks and words things with, for packages that build on it and must agree with it.

export { addUsage } from "./add-usage";
export { definitionSchema, edgeSchema, NODE_ID } from "./definition";
export { compareDefinitions } from "./diff";
export { messageOf, permanentFailure } from "./errors";
export { InexactNumberError, numberProblem, numberProblemIn, parseExactJson } from "./exact-numbers";
export { fieldIssues, MOST_FAULTS, upToFirstFaults } from "./field-issues";
export { canonicalJson, formatPath, getOwn, isObject, setOwn } from "./json";
export { DEFAULT_LIMITS } from "./limits";
export { identifierSchema } from "./nodes/fields";
export { type DraftNode, kindOf, NODE_KINDS, nodeSchema } from "./nodes/index";
export { withNumericBounds } from "./numeric-bounds";
export { pageFields } from "./page-fields";
export { parseJson } from "./parse-json";
export { type Placeholder, splitPlaceholders } from "./placeholder";
export { portMismatch, schemaOfPorts } from "./ports";
export { hasWorkLeft, RUN_STATUSES } from "./run";
export { sampleOf } from "./sample";
export { schemaParts } from "./schema-parts";
export { shapeOf } from "./shape";
export { didYouMean, quote } from "./suggest";
export { escapeTemplate } from "./template";
export { ancestorsOf, itemIndexOf, parentOf } from "./trace/node-path";
export type { NodeTrace, Span } from "./trace/node-trace";
export { RunTrace } from "./trace/run-trace";
export { resultFault } from "./validation/slot-contract";
export { isBooleanSchema, verdictFieldOf } from "./verdict";
