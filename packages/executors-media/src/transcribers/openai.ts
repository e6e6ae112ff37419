import { openAsBlob } from "node:fs";
import { type Effects, FredicaError, TaskError } from "@fredica/core";
import { messageOf } from "@fredica/core/internal";
import { z } from "zod";
import { brief } from "../one-line";
import { readAnswer } from "./openai-answer";
import { requestFor } from "./openai-request";
import { timeSentences } from "./time-sentences";
import type { Transcriber } from "./transcriber";

const optionsSchema = z.strictObject({
  baseUrl: z.url({ protocol: /^https?$/ }).refine((url) => !/^\w+:\/\/[^/]*@/.test(url), "Give the key as apiKey"),
  apiKey: z
    .string()
    .trim()
    .regex(/^[!-~]*$/, "It has a space or a character that no key has")
    .optional(),
  model: z.string().min(1).optional(),
  responseFormat: z.enum(["verbose_json", "json"]).optional(),
  timeoutMs: z.int().positive().default(300_000),
  effects: z.enum(["once", "repeatable"]).optional(),
});

export interface OpenAiTranscriberOptions {
  /** What comes before `/audio/transcriptions`, as in "https://api.openai.com/v1", or whisper.cpp's "http://HOST/inference". */
  baseUrl: string;
  apiKey?: string;
  /** Default "gpt-transcribe" at OpenAI, and "whisper-1" elsewhere, which most other servers take to mean their own. */
  model?: string;
  /** Default "verbose_json", which has times, but "json" for the gpt-* models, which offer nothing else. */
  responseFormat?: "verbose_json" | "json";
  /** For one chunk. Default 300,000, which is also how long Node's `fetch` waits for an answer to begin. */
  timeoutMs?: number;
  /** Default "once". Give "repeatable" for a server that does not bill, and a crash costs no retry. */
  effects?: Effects;
}

/** Any service with OpenAI's `/audio/transcriptions`: a hosted one, or a Whisper server of your own. */
export function openAiTranscriber(options: OpenAiTranscriberOptions): Transcriber {
  const parsed = optionsSchema.safeParse(options);
  if (!parsed.success) {
    throw new FredicaError("invalid_options", `openAiTranscriber: ${brief(z.prettifyError(parsed.error))}`);
  }
  const { apiKey, timeoutMs, effects } = parsed.data;
  const { url, fieldsFor } = requestFor(parsed.data);
  // A service may repeat the key in its complaint.
  const masked = (text: string) => (apiKey ? text.replaceAll(apiKey, "***") : text);

  return {
    effects,
    async transcribe({ wavPath, durationSec, language, prompt }, task) {
      const body = new FormData();
      for (const [name, value] of Object.entries({ ...fieldsFor(language), prompt })) {
        if (value !== undefined) body.set(name, value);
      }
      body.set("file", await openAsBlob(wavPath, { type: "audio/wav" }), "audio.wav");
      const timeout = AbortSignal.timeout(timeoutMs);
      let response: Response;
      let text: string;
      try {
        const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : undefined;
        const signal = AbortSignal.any([task.signal, timeout]);
        response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
        text = await response.text();
      } catch (error) {
        task.signal.throwIfAborted();
        const reason = timeout.aborted ? `nothing came within ${timeoutMs} ms` : brief(masked(messageOf(error)));
        throw new TaskError(
          "transcriber_unavailable",
          `The transcription service at ${url.host} did not answer: ${reason}.`,
        );
      }
      const heard = readAnswer({ response, text, masked });
      task.recordUsage({ audio_seconds: durationSec });
      const segments = heard.segments?.length ? heard.segments : await timeSentences(heard.text, wavPath);
      return { segments, language: heard.language ?? heard.languages?.[0]?.code };
    },
  };
}
