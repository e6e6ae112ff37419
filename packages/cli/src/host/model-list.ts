import type { WorkflowEngine } from "@fredica/core";
import { type LlmModel, presets, SavedModels } from "@fredica/executors-llm";
import type { HostOptions } from "./host-options";
import { configOf } from "./packs";
import { modelsFrom } from "./services";
import { currentWorkplace } from "./workplace";

/** A model as it may be shown: with no key. */
export interface ListedModel {
  id: string;
  kind: string;
  model: string;
  base_url: string | undefined;
  has_api_key: boolean;
  source: "saved" | "environment" | "config";
  is_default: boolean;
}

/** All that tasks can use, in the LLM pack's order: a saved default, the environment's, the config's, the other saved ones. */
export async function listModels(engine: WorkflowEngine, options: HostOptions): Promise<ListedModel[]> {
  const describe = (model: LlmModel & { has_api_key?: boolean }, source: ListedModel["source"]) => ({
    id: model.id,
    kind: model.kind ?? "chat",
    model: model.model,
    // A query may hold a key.
    base_url: (
      model.base_url ??
      (model.provider && (presets[model.provider] as { base_url?: string })?.base_url)
    )?.split("?")[0],
    has_api_key: model.has_api_key ?? Boolean(model.api_key),
    source,
  });
  const { items: saved } = await new SavedModels({ engine }).list();
  const { models = [] } = await configOf(currentWorkplace(options));
  const ordered = [
    ...saved.filter(({ is_default }) => is_default).map((model) => describe(model, "saved")),
    ...modelsFrom(process.env).map((model) => describe(model, "environment")),
    ...models.map((model) => describe(model, "config")),
    ...saved.map((model) => describe(model, "saved")),
  ];
  const all = [...new Map(ordered.map((model) => [model.id, model])).values()];
  return all.map((model) => ({ ...model, is_default: model === all.find(({ kind }) => kind === model.kind) }));
}
