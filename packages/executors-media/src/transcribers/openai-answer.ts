import { type Json, retryAfterMs, TaskError } from "@fredica/core";
import { getOwn, parseJson, permanentFailure } from "@fredica/core/internal";
import { z } from "zod";
import { brief } from "../one-line";

const answerSchema = z.object({
  text: z.string(),
  language: z.string().nullish(),
  languages: z
    .array(z.object({ code: z.string() }))
    .nullish()
    .catch(undefined),
  segments: z.array(z.object({ start: z.number(), end: z.number(), text: z.string() })).nullish(),
});

interface Exchange {
  response: Response;
  /** The response's body. */
  text: string;
  masked(text: string): string;
}

/** What the service heard. Any other answer is thrown, with the service's own words. */
export function readAnswer({ response, text, masked }: Exchange): z.infer<typeof answerSchema> {
  const json = parseJson(text);
  const answer = answerSchema.safeParse(json);
  if (!response.ok || !answer.success) throw refusal(response, text, brief(masked(complaint(json) ?? text)));
  return answer.data;
}

function complaint(json: Json | undefined): string | undefined {
  const error = getOwn(json, "error");
  const candidates = [getOwn(error, "message"), error, getOwn(json, "message"), getOwn(json, "detail")];
  return candidates.find((candidate) => typeof candidate === "string");
}

function refusal({ status, ok, headers }: Response, body: string, words: string): TaskError {
  const said = `(HTTP ${status}): ${words}`;
  if (ok)
    return new TaskError("transcription_failed", `The transcription service's answer is not a transcript ${said}`);
  if (status === 401 || status === 403) {
    return permanentFailure("transcriber_unauthorized", `The transcription service refused the host's key ${said}`);
  }
  if (status === 402 || body.includes("insufficient_quota")) {
    return permanentFailure("transcriber_no_credit", `The transcription service's account has no credit ${said}`);
  }
  if (status < 500 && ![408, 409, 429].includes(status)) {
    return permanentFailure("transcription_failed", `The transcription service refused the request ${said}`);
  }
  const code = status === 429 ? "rate_limited" : "transcriber_unavailable";
  return new TaskError(code, `The transcription service is busy or down ${said}`, {
    retryAfterMs: retryAfterMs(headers),
  });
}
