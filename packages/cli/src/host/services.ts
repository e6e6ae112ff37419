import { isAbsolute } from "node:path";
import { FredicaError } from "@fredica/core";
import { type LlmModel, llmExecutors } from "@fredica/executors-llm";
import { openAiTranscriber, pocketsphinxTranscriber, type Transcriber } from "@fredica/executors-media";
import { WHISPER_MODELS, whisperTranscriber } from "@fredica/transcriber-whisper";
import type { FredicaConfig } from "../config";
import { Refusal } from "../refusal";

const MODEL_VARIABLES = { chat: "FREDICA_MODEL", image: "FREDICA_IMAGE_MODEL" } as const;
const TRANSCRIBER_VARIABLE = "FREDICA_TRANSCRIBER";

/** What follows those names in the variable for each of the packs' fields. */
const SUFFIXES = {
  model: "",
  base_url: "_URL",
  baseUrl: "_URL",
  api_key: "_KEY",
  apiKey: "_KEY",
  provider: "_PROVIDER",
  capabilities: "_CAPABILITIES",
  context_window: "_CONTEXT_WINDOW",
} as const;
type Field = keyof typeof SUFFIXES;

/** The chat model and the image model that the environment sets, if any. */
export function modelsFrom(env: NodeJS.ProcessEnv): LlmModel[] {
  const models = (["chat", "image"] as const).flatMap((kind) => modelFrom(env, kind) ?? []);
  try {
    // Only for its check, whose message then names variables.
    if (models.length > 0) llmExecutors({ models });
    return models;
  } catch (error) {
    throw reworded(error, (message) =>
      message
        .replace("Give a base_url or a provider", "Set it, or the _PROVIDER variable")
        .replace(/models\[(\d)\]\.(\w+)(?:\[\d+\])?/g, (_, index: string, field: Field) => {
          return MODEL_VARIABLES[models[Number(index)]?.kind ?? "chat"] + SUFFIXES[field];
        }),
    );
  }
}

function modelFrom(env: NodeJS.ProcessEnv, kind: keyof typeof MODEL_VARIABLES): LlmModel | undefined {
  const read = settings(env, MODEL_VARIABLES[kind], "model");
  if (!read) return undefined;
  // The pack checks the values.
  return {
    id: kind,
    kind,
    model: read("model"),
    base_url: read("base_url"),
    api_key: read("api_key"),
    provider: read("provider")?.toLowerCase(),
    capabilities: read("capabilities")?.toUpperCase().match(/\w+/g) ?? undefined,
    context_window: read("context_window") && Number(read("context_window")),
  } as LlmModel;
}

/** What the config file or the environment sets. Without one, the studio's choice counts. */
export function hostsTranscriber({ media }: FredicaConfig, env: NodeJS.ProcessEnv): Transcriber | undefined {
  return media?.transcriber ?? localTranscriberFrom(env) ?? serviceFrom(env);
}

function localTranscriberFrom(env: NodeJS.ProcessEnv): Transcriber | undefined {
  const name = env[TRANSCRIBER_VARIABLE]?.trim();
  if (!name || env.FREDICA_TRANSCRIBER_URL?.trim() || env.FREDICA_TRANSCRIBER_KEY?.trim()) return undefined;
  if (name === "pocketsphinx") return pocketsphinxTranscriber();
  if (isAbsolute(name) || /^\.\.?[/\\]/.test(name)) return whisperTranscriber({ folder: name });
  const model = WHISPER_MODELS.find((known) => known === name);
  if (model) return whisperTranscriber({ model });
  const known = `${WHISPER_MODELS.join(", ")}, pocketsphinx or a model's folder, such as ./whisper`;
  throw new Refusal(
    "invalid_options",
    `${TRANSCRIBER_VARIABLE} must be ${known}. For a service's model, set FREDICA_TRANSCRIBER_URL too.`,
  );
}

function serviceFrom(env: NodeJS.ProcessEnv): Transcriber | undefined {
  const read = settings(env, TRANSCRIBER_VARIABLE, "baseUrl");
  if (!read) return undefined;
  try {
    return openAiTranscriber({ baseUrl: read("baseUrl") as string, apiKey: read("apiKey"), model: read("model") });
  } catch (error) {
    throw reworded(error, (message) =>
      message
        .replace(/openAiTranscriber:|✖/g, "")
        .replace(/\s*→ at (\w+)/g, (_, field: Field) => ` in ${TRANSCRIBER_VARIABLE}${SUFFIXES[field]}.`)
        .trim(),
    );
  }
}

/** A reader of one service's variables, or undefined if none is set. Half a service is refused, not ignored. */
function settings(env: NodeJS.ProcessEnv, prefix: string, required: Field) {
  const read = (field: Field): string | undefined => env[prefix + SUFFIXES[field]]?.trim() || undefined;
  const given = (Object.keys(SUFFIXES) as Field[]).find(read);
  if (given === undefined) return undefined;
  if (read(required) !== undefined) return read;
  throw new Refusal(
    "invalid_options",
    `${prefix}${SUFFIXES[given]} is set, so set ${prefix}${SUFFIXES[required]} too.`,
  );
}

/** The packs name their options, and the user knows only the variables. */
function reworded(error: unknown, reword: (message: string) => string): unknown {
  return error instanceof FredicaError ? new Refusal(error.code, reword(error.message)) : error;
}
