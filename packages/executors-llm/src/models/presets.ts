import type { Capability } from "./capability";

/** What is known of a service. A model's own fields win over `base_url`, `capabilities` and `context_window`. */
export interface Preset {
  readonly base_url?: string;
  /** Only what holds for the service's models in general, so never VISION. */
  readonly capabilities: readonly Capability[];
  readonly context_window?: number;
  /** A hosted service: it needs a key, and is recognised by its address. */
  readonly hosted?: true;
  /** Where `max_tokens` goes, if not by that name. */
  readonly max_tokens_field?: string;
  /** It shows a response schema to the model. Others only constrain sampling, so descriptions would go unread. */
  readonly shows_schema?: true;
  /** A response schema may have any root, not only an object. */
  readonly any_schema_root?: true;
  readonly takes_any_temperature?: true;
  readonly ignores_tool_choice?: true;
  /** It drops part of a prompt that does not fit, where others refuse the request. */
  readonly cuts_long_prompts?: true;
}

export const presets = {
  openai: {
    base_url: "https://api.openai.com/v1",
    capabilities: ["STREAMING", "JSON_SCHEMA", "FUNCTION_CALLING"],
    hosted: true,
    max_tokens_field: "max_completion_tokens",
    shows_schema: true,
  },
  deepseek: { base_url: "https://api.deepseek.com/v1", capabilities: ["STREAMING", "FUNCTION_CALLING"], hosted: true },
  moonshot: { base_url: "https://api.moonshot.cn/v1", capabilities: ["STREAMING", "FUNCTION_CALLING"], hosted: true },
  openrouter: {
    base_url: "https://openrouter.ai/api/v1",
    capabilities: ["STREAMING", "FUNCTION_CALLING"],
    hosted: true,
  },
  ollama: {
    base_url: "http://localhost:11434/v1",
    capabilities: ["STREAMING", "JSON_SCHEMA", "FUNCTION_CALLING"],
    context_window: 4096,
    any_schema_root: true,
    takes_any_temperature: true,
    ignores_tool_choice: true,
    cuts_long_prompts: true,
  },
  llamacpp: {
    base_url: "http://localhost:8080/v1",
    capabilities: ["STREAMING", "JSON_SCHEMA", "FUNCTION_CALLING"],
    any_schema_root: true,
    takes_any_temperature: true,
  },
  vllm: {
    base_url: "http://localhost:8000/v1",
    capabilities: ["STREAMING", "JSON_SCHEMA", "FUNCTION_CALLING"],
    any_schema_root: true,
    takes_any_temperature: true,
  },
} as const satisfies Record<string, Preset>;

export type Provider = keyof typeof presets;

const UNKNOWN_SERVICE: Preset = { capabilities: ["STREAMING"] };

export function presetFor(provider: Provider | undefined, baseUrl: string | undefined): Preset {
  if (provider) return presets[provider];
  const origin = baseUrl && new URL(baseUrl).origin;
  const known: Preset[] = Object.values(presets);
  return known.find((preset) => preset.hosted && preset.base_url?.startsWith(`${origin}/`)) ?? UNKNOWN_SERVICE;
}
