import type { Capability, Provider } from "@fredica/executors-llm";

interface ProviderDefaults {
  base_url: string;
  capabilities: readonly Capability[];
  context_window?: number;
  /** It needs a key. */
  hosted?: boolean;
}

/** What the app needs to know of its server. */
export interface StudioSettings {
  max_upload_bytes: number;
  /** The host gives a chat model, beside any that are saved. */
  has_chat_model: boolean;
  providers: Record<Provider, ProviderDefaults>;
}
