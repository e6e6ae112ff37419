import type { JsonObject } from "@fredica/core";
import type { FileRoots } from "@fredica/file-roots";
import { failure } from "../failure";
import type { Model } from "../models/model";
import { estimateTokens } from "../window/estimate-tokens";
import { answerFormat } from "./answer-format";
import { conversationOf, partsOf } from "./conversation";
import type { ChatPayload, Message } from "./payload";
import { type Tools, toolFields } from "./tools";

/** A payload, with its schema and tools in one form. */
export interface Question {
  payload: ChatPayload;
  schema: JsonObject | undefined;
  tools: Tools;
}

export async function requestBody(question: Question, model: Model, roots: FileRoots | undefined): Promise<object> {
  const { payload, schema, tools } = question;
  const { instruction, response_format } = schema ? answerFormat(schema, model) : {};
  const messages = await conversationOf(payload, instruction, roots);
  if (model.preset.cuts_long_prompts) requireFit(messages, tools, model);
  const maxTokens = Math.min(payload.max_tokens ?? Infinity, model.max_output_tokens ?? Infinity);
  const stream = model.capabilities.includes("STREAMING");
  return {
    ...(stream && { stream_options: { include_usage: true } }),
    ...(model.preset.takes_any_temperature &&
      payload.local_temperature != null && { temperature: payload.local_temperature }),
    ...model.extra_body,
    ...payload.extra_body,
    model: model.model,
    messages,
    stream,
    // Some models reject every temperature but their own, so none is sent unless asked for.
    ...(payload.temperature != null && { temperature: payload.temperature }),
    ...(maxTokens < Infinity && { [model.preset.max_tokens_field ?? "max_tokens"]: maxTokens }),
    ...(response_format && { response_format }),
    ...toolFields(tools, model),
  };
}

/** An answer to the part of a prompt that happened to fit would look like any other. */
function requireFit(messages: Message[], tools: Tools, { id, context_window = Infinity }: Model): void {
  const texts = messages.flatMap(partsOf).map((part) => (part.type === "text" ? part.text : ""));
  const tokens = estimateTokens(
    JSON.stringify([tools.functions, messages.map((each) => each.tool_calls)]) + texts.join(),
  );
  if (tokens <= context_window) return;
  throw failure(
    "llm_context_exceeded",
    `The prompt may be up to ${tokens} tokens, and model "${id}" would drop what passes its context_window of ${context_window}. ` +
      "Split it with LLM_SPLIT, or raise the window on the server and in the model's settings.",
  );
}
