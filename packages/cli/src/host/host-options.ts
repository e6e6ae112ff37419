/** The options that every command has. */
export interface HostOptions {
  json?: boolean;
  config?: string;
  database?: string;
  queue?: string;
}

/** Those of the commands that run tasks. */
export interface WorkOptions extends HostOptions {
  allowPath?: string[];
  allowHost?: string[];
  concurrency?: number;
}
