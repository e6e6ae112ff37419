import { openAsBlob } from "node:fs";
import { type Effects, FredicaError, TaskError } from "@fredica/core";
import { messageOf } from "@fredica/core/internal";
import { z } from "zod";
import { brief } from "../one-line";
import { readAnswer } from "./openai-answer";
import type { Transcriber } from "./transcriber";

const optionsSchema = z.strictObject({
  baseUrl: z.url({ protocol: /^https?$/ }).refine((url) => !/^\w+:\/\/[^/]*@/.test(url), "Give the key as apiKey"),
  apiKey: z
    .string()
    .trim()
    .regex(/^[!-~]*$/, "It has a space or a character that no key has")
    .optional(),
  model: z.string().min(1).default("whisper-1"),
  responseFormat: z.enum(["verbose_json", "json"]).optional(),
  timeoutMs: z.int().positive().default(300_000),
  effects: z.enum(["once", "repeatable"]).optional(),
});

export interface OpenAiTranscriberOptions {
  /** What comes before `/audio/transcriptions`, such as "http://127.0.0.1:8000/v1". */
  baseUrl: string;
  apiKey?: string;
  /** Default "whisper-1". */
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
  const { baseUrl, apiKey, model, timeoutMs, effects } = parsed.data;
  const format = parsed.data.responseFormat ?? (/(^|\/)gpt-/.test(model) ? "json" : "verbose_json");
  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/(\/audio\/transcriptions)?\/*$/, "/audio/transcriptions");
  // A service may repeat the key in its complaint.
  const masked = (text: string) => (apiKey ? text.replaceAll(apiKey, "***") : text);

  return {
    effects,
    async transcribe({ wavPath, durationSec, language, prompt }, task) {
      const body = new FormData();
      for (const [name, value] of Object.entries({ model, response_format: format, language, prompt })) {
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
      const heard = readAnswer({ response, text, durationSec, masked });
      task.recordUsage({ audio_seconds: durationSec });
      return heard;
    },
  };
}
