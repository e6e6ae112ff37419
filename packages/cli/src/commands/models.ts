import { quote } from "@fredica/core/internal";
import { SavedModels, type SaveModelRequest } from "@fredica/executors-llm";
import type { HostOptions } from "../host/host-options";
import { type ListedModel, listModels } from "../host/model-list";
import { withRecords } from "../host/open-engine";
import { hasCode, Refusal } from "../refusal";
import { type Layout, printList } from "../terminal/listing";
import { readSecret } from "../terminal/prompt";
import { confirm } from "../terminal/streams";

interface SaveOptions extends HostOptions {
  model?: string;
  provider?: string;
  url?: string;
  key?: boolean;
  default?: boolean;
  kind?: string;
  capabilities?: string;
  contextWindow?: number;
  maxOutputTokens?: number;
}

const LAYOUT: Layout<ListedModel> = {
  columns: {
    ID: ({ id }) => id,
    KIND: ({ kind, is_default }) => `${kind}${is_default ? " (default)" : ""}`,
    MODEL: ({ model }) => model,
    FROM: ({ source }) => source,
    KEY: ({ has_api_key }) => (has_api_key ? "set" : "none"),
    URL: ({ base_url }) => base_url,
  },
  ifNone: "No models. Add one with `fredica models save`.",
};

export function list(options: HostOptions): Promise<void> {
  return withRecords(options, async (engine) => printList(await listModels(engine, options), LAYOUT, options.json));
}

export function save(id: string, options: SaveOptions): Promise<void> {
  return withRecords(options, async (engine) => {
    const models = new SavedModels({ engine });
    const before = (await models.list()).items.find((model) => model.id === id);
    if (!before && options.model === undefined) {
      throw new Refusal("invalid_arguments", `${quote(id)} is new, so give --model, and --provider or --url.`);
    }
    const given = Object.entries({
      model: options.model,
      provider: options.provider?.toLowerCase(),
      base_url: options.url,
      kind: options.kind,
      is_default: options.default,
      capabilities: options.capabilities?.toUpperCase().match(/\w+/g) ?? (options.capabilities === "" ? [] : undefined),
      context_window: options.contextWindow,
      max_output_tokens: options.maxOutputTokens,
      api_key: options.key ? await readSecret("The API key") : options.key === false ? null : undefined,
    }).filter(([, value]) => value !== undefined);
    // Another provider has another address.
    const address =
      options.provider && options.provider.toLowerCase() !== before?.provider ? undefined : before?.base_url;
    const request = {
      ...before,
      base_url: address,
      ...Object.fromEntries(given),
      id,
      expected_version: before?.version ?? 0,
    };
    const saved = await models.save(request as SaveModelRequest).catch(inTermsOfFlags);
    confirm(options, saved, `Saved ${id}: ${saved.model} at ${saved.base_url}.`);
  });
}

export function remove(id: string, options: HostOptions): Promise<void> {
  return withRecords(options, async (engine) => {
    const answer = await new SavedModels({ engine }).delete(id).catch(inTermsOfFlags);
    confirm(options, answer, `Deleted ${id}.`);
  });
}

/** The pack names its fields, and the user knows only the flags. */
function inTermsOfFlags(error: Error & { code: string }): never {
  if (!hasCode(error, "invalid_request", "model_key_required", "model_not_found")) throw error;
  const message = error.message
    .replace(/^models\.\w+: /, "")
    .replace("Give null to do without", "Give --key, or --no-key to do without")
    .replace(/\bgive a base_url or a provider/, "Give --url or --provider")
    .replace("put credentials in api_key or headers", "give the key with --key")
    .replace("Give api_key", "Give --key")
    .replace(/\bbase_url:/g, "--url:")
    .replace(/\bapi_key:/g, "The key:")
    .replace(/\b(provider|capabilities)(\[\d+\])?:/g, "--$1:");
  throw new Refusal(error.code, message);
}
