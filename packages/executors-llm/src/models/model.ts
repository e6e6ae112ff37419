import type { Json, JsonObject } from "@fredica/core";
import * as z from "zod";
import { type Capability, capability } from "./capability";
import { type Preset, type Provider, presetFor, presets } from "./presets";

export type ModelKind = "chat" | "image";

/** A model as the host configures it. Workflows know it only by its `id`. */
export interface LlmModel {
  id: string;
  /** The service's own name for it. */
  model: string;
  /** Gives defaults for `base_url` and `capabilities`, and turns on what that service needs. */
  provider?: Provider;
  /** The address that `/chat/completions` is added to. */
  base_url?: string;
  api_key?: string;
  /** Default "chat". IMAGE_GENERATE takes "image" models. */
  kind?: ModelKind;
  /** Replaces the provider's list. */
  capabilities?: readonly Capability[];
  /** Tokens of prompt and answer together. */
  context_window?: number;
  /** The default for `max_tokens`, and its ceiling. */
  max_output_tokens?: number;
  /** Sent with every request, and masked like the key. */
  headers?: Readonly<Record<string, string>>;
  /** Fields added to every request. */
  extra_body?: JsonObject;
  /** More field names that a workflow may set in its own `extra_body`. */
  allowed_fields?: readonly string[];
}

/** A model with its preset's defaults filled in. */
export interface Model extends LlmModel {
  base_url: string;
  kind: ModelKind;
  capabilities: readonly Capability[];
  preset: Preset;
}

// `fetch` would refuse any other value with an error that quotes it.
const headerValue = z
  .string()
  .trim()
  .regex(/^[ -~]*$/, "Must be printable ASCII on one line");

const baseUrl = z
  .url({ protocol: /^https?$/, error: "Must be an address that starts with http:// or https://", abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, "Put credentials in api_key or headers");

/** `z.json()` describes itself by recursion, which openapi-typescript turns into a type that does not compile. */
const anyJson = z.unknown().refine((value) => z.validate(z.json(), value), "Must be JSON") as z.ZodType<Json>;

export const modelFields = z.strictObject({
  id: z.string().min(1),
  model: z.string().min(1),
  provider: z.enum(Object.keys(presets) as Provider[]).optional(),
  base_url: baseUrl.optional(),
  api_key: headerValue.optional(),
  kind: z.enum(["chat", "image"]).default("chat"),
  capabilities: z.array(capability).optional(),
  context_window: z.int().positive().optional(),
  max_output_tokens: z.int().positive().optional(),
  headers: z.record(z.string().regex(/^[\w-]+$/), headerValue).optional(),
  extra_body: z.record(z.string(), anyJson).optional(),
  allowed_fields: z.array(z.string()).optional(),
});

type ModelFields = z.output<typeof modelFields>;

/** Fills in the preset's defaults, or says which field is missing. */
export function withPreset(given: ModelFields, hasCredentials: boolean): Model | { field: string; message: string } {
  const preset = presetFor(given.provider, given.base_url);
  const base_url = given.base_url ?? preset.base_url;
  if (!base_url) return { field: "base_url", message: "Give a base_url or a provider" };
  if (preset.hosted && base_url === preset.base_url && !hasCredentials) {
    return { field: "api_key", message: "This service needs a key, and none is set" };
  }
  const capabilities = given.capabilities ?? preset.capabilities;
  return { ...given, base_url, capabilities, context_window: given.context_window ?? preset.context_window, preset };
}

const model = modelFields.transform((given, context): Model => {
  const filled = withPreset(given, Boolean(given.api_key || given.headers));
  if (!("field" in filled)) return filled;
  context.addIssue({ code: "custom", path: [filled.field], message: filled.message });
  return z.NEVER;
});

export const modelList = z.array(model).superRefine((models, context) => {
  const seen = new Set<string>();
  for (const [index, { id }] of models.entries()) {
    if (seen.has(id))
      context.addIssue({ code: "custom", path: [index, "id"], message: `Two models are named "${id}"` });
    seen.add(id);
  }
});
