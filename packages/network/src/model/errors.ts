/** The codes that networks add to the engine's own. */
export type NetworkErrorCode =
  | "invalid_network"
  | "network_not_found"
  | "network_run_entry_invalid"
  | "network_run_in_progress"
  | "network_run_not_found"
  | "networks_not_started"
  | "networks_stopped";
