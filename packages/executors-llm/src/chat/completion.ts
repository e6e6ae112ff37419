import type { Json } from "@fredica/core";
import * as z from "zod";
import type { Model } from "../models/model";
import { withoutKey } from "../service/quote";
import { badResponse, parseMessage, serviceError } from "../service/service-error";

/** What LLM_CALL emits as tokens arrive. */
export type LlmDelta = { text: string } | { reasoning: string };

export interface RawToolCall {
  id: string;
  name: string;
  arguments: string;
}

const text = z.string().nullish();

const toolCallDelta = z.object({
  index: z.number().nullish(),
  id: text,
  function: z.object({ name: text, arguments: z.unknown().optional() }).nullish(),
});

const delta = z.object({
  content: text,
  refusal: text,
  reasoning: text,
  reasoning_content: text,
  tool_calls: z.array(toolCallDelta).nullish(),
});

const choice = z.object({
  delta: delta.nullish(),
  message: delta.nullish(),
  finish_reason: text,
  usage: z.unknown().optional(),
  error: z.custom<Json>().optional(),
});

const chunk = z.object({ choices: z.array(choice).nullish(), usage: z.unknown().optional() });

/** An answer as it builds up, from a stream's chunks or from one whole reply. */
export class Completion {
  content = "";
  reasoning = "";
  refusal = "";
  finishReason = "";
  /** The last report: servers that send several send running totals. */
  usage: unknown;
  readonly toolCalls: RawToolCall[] = [];
  readonly #openCalls = new Map<number, RawToolCall>();

  constructor(
    private readonly model: Model,
    private readonly emit: (delta: LlmDelta) => void,
  ) {}

  /** Takes one message's JSON, and says whether it held a choice. */
  add(json: string): boolean {
    const { data } = chunk.safeParse(parseMessage(withoutKey(json, this.model), this.model));
    if (!data) throw badResponse(json, this.model);
    const first = data.choices?.[0];
    // Moonshot puts usage inside the choice.
    this.usage = data.usage ?? first?.usage ?? this.usage;
    if (!first) return false;
    if (first.error) throw serviceError(this.model, first.error);
    this.finishReason ||= first.finish_reason ?? "";
    const part = first.delta ?? first.message ?? {};
    const reasoning = part.reasoning_content || part.reasoning;
    if (reasoning) {
      this.reasoning += reasoning;
      this.emit({ reasoning });
    }
    if (part.content) {
      this.content += part.content;
      this.emit({ text: part.content });
    }
    this.refusal += part.refusal ?? "";
    for (const [position, call] of (part.tool_calls ?? []).entries()) this.#addToolCall(call, call.index ?? position);
    return true;
  }

  #addToolCall({ id, function: part }: z.infer<typeof toolCallDelta>, index: number): void {
    let call = this.#openCalls.get(index);
    // Some Ollama builds give every call index 0, so a new id also starts a new call.
    if (!call || (id && call.id && id !== call.id && part?.name)) {
      call = { id: "", name: "", arguments: "" };
      this.toolCalls.push(call);
      this.#openCalls.set(index, call);
    }
    call.id ||= id ?? "";
    call.name ||= part?.name ?? "";
    const more = part?.arguments ?? "";
    call.arguments += typeof more === "string" ? more : JSON.stringify(more);
  }
}
