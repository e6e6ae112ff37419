import { type Json, retryAfterMs, type TaskError } from "@fredica/core";
import { isObject, parseJson } from "@fredica/core/internal";
import { failure, type LlmErrorCode } from "../failure";
import type { Model } from "../models/model";
import { quote } from "./quote";

const NO_BALANCE = /insufficient_quota|exceeded_current_quota|billing_hard_limit|billing_not_active/;
const FILTERED = /content_filter|content_policy|moderation|Content Exists Risk/i;
const TOO_LONG = /context[_ ](length|size|window)|model token limit|maximum model length|prompt is too long/i;
const RATE_LIMITED = /rate_limit/;

const EXPLANATIONS = {
  llm_unauthorized: "was denied access; check its api_key",
  llm_quota_exceeded: "has no balance or quota left",
  llm_rate_limited: "is rate limited",
  llm_filtered: "blocked the request with its content filter",
  llm_context_exceeded: "has too small a context window for this request",
  llm_request_rejected: "rejected the request",
  llm_unavailable: "failed",
} as const satisfies Partial<Record<LlmErrorCode, string>>;

/** The failure that a service reports, in an error reply or (with no `response`) inside a successful one. */
export function serviceError(model: Model, body: Json, response?: Response): TaskError {
  const error = isObject(body) ? (body.error ?? body) : body;
  const fields = isObject(error) ? error : {};
  const text = [fields.message, error].find((part) => typeof part === "string") ?? JSON.stringify(error);
  const labels = [fields.code, fields.type].filter((label) => typeof label === "string").join(" ");
  const stated = Number(fields.code);
  const status = response?.status ?? (stated >= 400 && stated < 600 ? stated : undefined);
  // OpenRouter's own message is only "Provider returned error".
  const upstream = isObject(fields.metadata) && typeof fields.metadata.raw === "string" ? fields.metadata.raw : "";
  const code = classify(status, labels, `${text} ${upstream}`);
  const said = quote(`${text} ${upstream}`, model);
  const message = `Model "${model.id}" ${EXPLANATIONS[code]}${status ? ` (${status})` : ""}${said ? `: ${said}` : "."}`;
  return failure(code, message, response && retryAfterMs(response.headers));
}

function classify(status: number | undefined, labels: string, text: string): keyof typeof EXPLANATIONS {
  if (status === 402 || NO_BALANCE.test(labels)) return "llm_quota_exceeded";
  if (status === 401 || labels.includes("invalid_api_key")) return "llm_unauthorized";
  if (status === 429 || RATE_LIMITED.test(labels)) return "llm_rate_limited";
  // Of a server's own faults only the labels count: a gateway's error page may hold any words.
  const evidence = status !== undefined && status >= 500 ? labels : `${labels} ${text}`;
  if (FILTERED.test(evidence)) return "llm_filtered";
  if (TOO_LONG.test(evidence)) return "llm_context_exceeded";
  if (status === 403) return "llm_unauthorized";
  if (status === undefined) return labels.includes("invalid_request") ? "llm_request_rejected" : "llm_unavailable";
  return status === 408 || status === 409 || status >= 500 ? "llm_unavailable" : "llm_request_rejected";
}

/** Parses a reply's body or one of its events, and fails if that reports an error, as some do under HTTP 200. */
export function parseMessage(message: string, model: Model): Json {
  const parsed = parseJson(message);
  if (!isObject(parsed)) throw badResponse(message, model);
  if (parsed.error || parsed.object === "error") throw serviceError(model, parsed);
  return parsed;
}

export function badResponse(message: string, model: Model): TaskError {
  const said = quote(message, model) || "(nothing)";
  return failure("llm_bad_response", `Model "${model.id}" did not answer as an OpenAI-compatible service: ${said}`);
}
