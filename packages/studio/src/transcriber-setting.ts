/** A model on the server's machine, or with a `base_url` a service's. */
export interface TranscriberChoice {
  /** For a service, "" leaves it to the service's default. */
  model: string;
  base_url?: string;
}

/** What the Models page shows of the transcriber. */
export interface TranscriberState extends TranscriberChoice {
  /** The host was started with a transcriber, so the rest says nothing, and nothing can be saved. */
  is_fixed: boolean;
  has_api_key: boolean;
  /** What can run on the server's machine, from the fastest to the most accurate. */
  local_models: { name: string; missing_bytes: number }[];
  version: number;
}

export interface SaveTranscriberRequest extends TranscriberChoice {
  /** Left out, the saved key is kept while the address stays. Null removes it. */
  api_key?: string | null;
  expected_version: number;
}

/** Where the host keeps the choice. */
export interface TranscriberSetting {
  read(): Promise<TranscriberState>;
  /** Gets a `SaveTranscriberRequest` unchecked, and refuses a wrong one with a `FredicaError`. */
  save(request: unknown): Promise<void>;
}
