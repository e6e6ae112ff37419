export * from "./model/index";
export type { NetworkRuns, NetworkUpdatesOptions, NetworkWaitOptions } from "./runtime/network-runs";
export { Networks, type NetworksApi } from "./runtime/networks";
export type { NetworkLimits, NetworksOptions } from "./runtime/options";
