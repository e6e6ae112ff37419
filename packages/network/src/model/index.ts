export { checkNetwork, type FindContract } from "./check";
export { type Contract, contractOf } from "./contract";
export type { NetworkErrorCode } from "./errors";
export { NETWORK_OUTPUTS } from "./messages";
export { type NamedInput, namedInputs } from "./named-inputs";
export {
  contentOf,
  type ElementKind,
  type Network,
  type NetworkContent,
  type NetworkEntry,
  type NetworkInput,
  type NetworkLink,
  type NetworkPoint,
  type NetworkSummary,
  networkSchema,
} from "./network";
export * from "./network-run";
export type { NetworkProblem, NetworkProblemCode, NetworkValidation } from "./problems";
export * from "./requests";
