import { type Executor, FredicaError } from "@fredica/core";
import { FileRoots, perTenant, type Root, refusingSecrets } from "@fredica/file-roots";
import { z } from "zod";
import { llmCall } from "./chat/llm-call";
import type { Host } from "./host";
import { imageGenerate } from "./images/image-generate";
import { llmModelInfo } from "./models/llm-model-info";
import { ModelCatalog, type ModelSource } from "./models/model-catalog";
import type { SavedModels } from "./models/saved-models";
import type { ServiceOptions } from "./service/service-client";
import { llmSplit } from "./window/llm-split";

export interface LlmOptions extends ServiceOptions {
  /** The models that the host sets in code. It may be left out if `saved` is given. */
  models?: ModelSource;
  /** Adds the models that were saved at run time, for each tenant its own. */
  saved?: SavedModels;
  /** The folders where images may be read and saved. Without it, none may. */
  roots?: readonly Root[];
}

// A timer set for longer fires at once.
const milliseconds = z
  .number()
  .positive()
  .max(2 ** 31 - 1)
  .optional();

const knownOptions = z.strictObject({
  models: z.unknown().optional(),
  saved: z.custom((value) => "engineFor" in Object(value), "Must be a SavedModels").optional(),
  roots: z.unknown().optional(),
  idleTimeoutMs: milliseconds,
  timeoutMs: milliseconds,
  fetch: z.function().optional(),
});

/** LLM_CALL, IMAGE_GENERATE, LLM_MODEL_INFO and LLM_SPLIT, for the engine's `executors`. */
export function llmExecutors(options: LlmOptions): Executor[] {
  const { error } = knownOptions.safeParse(options);
  if (error)
    throw new FredicaError("invalid_options", `llmExecutors() cannot use its options:\n${z.prettifyError(error)}`);
  const { saved, models = saved && [], roots, ...service } = options;
  const catalog = new ModelCatalog(models as ModelSource, saved);
  const pack = (own?: FileRoots): Executor[] => {
    const host: Host = { models: catalog, roots: own, service };
    const image = refusingSecrets(imageGenerate(host), ["prompt", "extra_body"]);
    return [llmCall(host), image, llmModelInfo(host), llmSplit(host)];
  };
  return roots ? perTenant(new FileRoots(roots), pack) : pack();
}
