import { randomUUID } from "node:crypto";
import { FredicaError, type TaskContext, type WorkflowEngine } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { openAiTranscriber, type Transcriber } from "@fredica/executors-media";
import type { TranscriberChoice, TranscriberSetting } from "@fredica/studio";
import {
  DEFAULT_WHISPER_MODEL,
  WHISPER_MODELS,
  type WhisperModel,
  type WhisperTranscriber,
  whisperTranscriber,
} from "@fredica/transcriber-whisper";
import { z } from "zod";

const PLACE = { collection: "transcriber", id: "choice" };

interface Saved extends TranscriberChoice {
  /** A key gets a new name each time, so whoever has read an address can get only the key that was saved with it. */
  secret?: string;
}

const requestSchema = z.strictObject({
  model: z.string().trim(),
  base_url: z.string().trim().optional(),
  api_key: z.string().trim().nullish(),
  expected_version: z.int().nonnegative(),
});

/** What was chosen on the studio's Models page, or else the default. */
export async function savedChoice({ documents }: WorkflowEngine): Promise<{ version: number; value: Saved }> {
  return (
    (await documents.get<Saved>(PLACE.collection, PLACE.id)) ?? { version: 0, value: { model: DEFAULT_WHISPER_MODEL } }
  );
}

/** Looks the choice up for each chunk, so that a change needs no restart. */
export function savedTranscriber(engine: () => WorkflowEngine): Transcriber {
  const loaded = new Map<string, WhisperTranscriber>();
  return {
    effects: "repeatable",
    async transcribe(request, task) {
      const { value } = await savedChoice(engine());
      if (value.base_url === undefined) {
        const whisper = loaded.get(value.model) ?? whisperTranscriber({ model: value.model as WhisperModel });
        loaded.set(value.model, whisper);
        return whisper.transcribe(request, task);
      }
      const service = serviceOf(value, await keyOf(value, task));
      // A service bills, so a chunk that a crash or a stop cuts short is not sent again unasked. One that fails is.
      return task.once("transcription", (effect) =>
        service.transcribe(request, task).catch((error: unknown) => {
          if (!task.signal.aborted) effect.didNotHappen();
          throw error;
        }),
      );
    },
  };
}

export function transcriberSetting(engine: WorkflowEngine, isFixed: boolean): TranscriberSetting {
  return {
    async read() {
      const { version, value } = await savedChoice(engine);
      const { secret, ...choice } = value;
      const local_models = await Promise.all(
        WHISPER_MODELS.map(async (name) => ({
          name,
          missing_bytes: (await whisperTranscriber({ model: name }).status()).missingBytes,
        })),
      );
      return { ...choice, is_fixed: isFixed, has_api_key: secret !== undefined, local_models, version };
    },
    async save(request) {
      if (isFixed) throw new FredicaError("invalid_request", "The server was started with a transcriber of its own.");
      await save(engine, request);
    },
  };
}

async function save(engine: WorkflowEngine, request: unknown): Promise<void> {
  const { data, error } = requestSchema.safeParse(request);
  if (error)
    throw new FredicaError(
      "invalid_request",
      `The request's ${error.issues[0]?.path[0]?.toString() ?? "form"} is wrong.`,
    );
  const { api_key, expected_version, ...choice } = data;
  const { value: before } = await savedChoice(engine);
  const isService = choice.base_url !== undefined;
  checkChoice(choice, api_key ?? undefined);
  const keepsKey = isService && !api_key && api_key !== null && before.secret !== undefined;
  if (keepsKey && choice.base_url !== before.base_url) {
    throw new FredicaError("invalid_request", "The key must be entered again, or removed, when the address changes.");
  }

  const added = isService && api_key ? `transcriber/${randomUUID()}` : undefined;
  if (added) await engine.secrets.set(added, api_key as string);
  const value: Saved = { ...choice, secret: keepsKey ? before.secret : added };
  const isStored = await engine.documents.write([{ ...PLACE, expected_version, value }]);
  const leftOver = isStored ? !keepsKey && before.secret : added;
  if (leftOver) {
    await engine.secrets.delete(leftOver).catch((fault: FredicaError) => {
      if (fault.code !== "secret_not_found") throw fault;
    });
  }
  if (!isStored) throw new FredicaError("version_conflict", "The transcriber was changed meanwhile. Open it again.");
}

function checkChoice(choice: TranscriberChoice, apiKey: string | undefined): void {
  try {
    if (choice.base_url === undefined) whisperTranscriber({ model: choice.model as WhisperModel });
    else serviceOf(choice, apiKey);
  } catch {
    const rule = `The model must be one of ${WHISPER_MODELS.join(", ")}.`;
    const serviceRule = "The address must be an http(s) URL with no password, and the key must be ASCII with no space.";
    throw new FredicaError("invalid_request", choice.base_url === undefined ? rule : serviceRule);
  }
}

function serviceOf({ base_url = "", model }: TranscriberChoice, apiKey: string | undefined): Transcriber {
  return openAiTranscriber({ baseUrl: base_url, model: model || undefined, apiKey });
}

async function keyOf({ secret }: Saved, task: TaskContext): Promise<string | undefined> {
  const key = secret && (await task.secret(secret));
  if (key || !secret) return key;
  throw permanentFailure(
    "transcriber_unauthorized",
    "The speech service's key was deleted. Enter it on the studio's Models page.",
  );
}
