export * from "./model/index";
export type { NetworkRuns, NetworkUpdatesOptions, NetworkWaitOptions } from "./runtime/network-runs";
export { Networks, type NetworksApi } from "./runtime/networks";
export { DEFAULT_NETWORK_LIMITS, type NetworkLimits, type NetworksOptions } from "./runtime/options";
