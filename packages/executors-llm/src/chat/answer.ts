import { compileJsonSchema, type Json, type JsonObject, type SchemaCheck } from "@fredica/core";
import { isObject, numberProblemIn, parseJson } from "@fredica/core/internal";
import { failure } from "../failure";
import type { Model } from "../models/model";
import { quote, withoutKey } from "../service/quote";
import type { Completion } from "./completion";
import type { Question } from "./request-body";
import { withoutThoughts } from "./thoughts";

/** What LLM_CALL gives when it has no `json_schema`. */
export type LlmText = {
  text: string;
  tool_calls?: { id: string; name: string; arguments: JsonObject }[];
  /** Beside `tool_calls` only: DeepSeek and Moonshot want it back with the tools' results. */
  reasoning_content?: string;
};

// Any other reason, such as DeepSeek's "insufficient_system_resource", means that the answer was abandoned.
const FINISHED = ["stop", "tool_calls", "function_call", "eos", "eos_token", "end_turn", "stop_sequence"];
const CUT_OFF = ["length", "max_tokens", "model_length"];

/** Compiles the question's schemas, so that a bad one costs nothing, and gives the function that judges its answer. */
export async function answerReader(question: Question, model: Model): Promise<(completion: Completion) => Json> {
  const { schema, tools, payload } = question;
  const prompt = JSON.stringify([payload.system_prompt, payload.messages, payload.user_prompt]);
  const check = schema && (await compile(schema, "`json_schema`"));
  const toolChecks = new Map<string, SchemaCheck>();
  for (const { name, parameters = {} } of tools.mode === "none" ? [] : tools.functions) {
    if (name === (tools.chosen ?? name))
      toolChecks.set(name, await compile(parameters, `The schema of tool "${name}"`));
  }

  const invalid = (what: string, detail: string) =>
    failure("llm_invalid_answer", `Model "${model.id}" ${what}: ${quote(detail, model)}`);

  function parseChecked(json: string, fits: SchemaCheck, what: string): Json {
    const value = parseJson(json);
    if (value === undefined) throw invalid(`gave ${what} that is not JSON`, json);
    const inexact = numberProblemIn(json);
    if (inexact) throw invalid(`gave ${what} with a number that the schema should ask for as a string`, inexact);
    const problems = fits(value).map(({ message }) => message);
    if (problems.length > 0) throw invalid(`gave ${what} that does not fit the schema`, problems.join(" "));
    return value;
  }

  return (completion) => {
    requireFinished(completion, model);
    const text = withoutThoughts(withoutKey(completion.content, model), prompt);
    const tool_calls = completion.toolCalls.map(({ id, name, arguments: json }, position) => {
      const fits = toolChecks.get(name);
      if (!fits) throw invalid("called a tool that it was not offered", name);
      const value = parseChecked(json.trim() || "{}", fits, `a call of "${name}"`);
      if (!isObject(value)) throw invalid(`gave a call of "${name}" that is not an object`, json);
      return { id: id || `call_${position}`, name, arguments: value };
    });
    if (tool_calls.length > 0) {
      return {
        text,
        tool_calls,
        ...(completion.reasoning && { reasoning_content: completion.reasoning }),
      } satisfies LlmText;
    }
    if (!text.trim()) throw failure("llm_empty", `Model "${model.id}" gave an empty answer.`);
    if (tools.mode === "required" && tools.servers.length === 0) throw invalid("had to call a tool, and said", text);
    return check ? parseChecked(withoutFence(text), check, "an answer") : { text };
  };
}

function compile(schema: JsonObject, name: string): Promise<SchemaCheck> {
  return compileJsonSchema(schema).catch((error: Error) => {
    throw failure("payload_invalid", `${name} cannot be used. ${error.message}`);
  });
}

function requireFinished({ refusal, finishReason }: Completion, model: Model): void {
  const name = `Model "${model.id}"`;
  const reason = finishReason.toLowerCase();
  if (refusal || reason === "refusal") {
    throw failure("llm_refused", `${name} refused: ${quote(refusal || "it gave no reason.", model)}`);
  }
  if (reason === "content_filter") throw failure("llm_filtered", `${name} stopped its answer with a content filter.`);
  if (CUT_OFF.includes(reason)) {
    const fix = "Raise `max_tokens` (and the model's max_output_tokens), or ask for less";
    throw failure("llm_truncated", `${name} reached its token limit before the answer ended. ${fix}.`);
  }
  if (!FINISHED.includes(reason)) {
    throw failure(
      "llm_incomplete",
      `${name} stopped early: ${quote(finishReason || "it gave no finish reason", model)}.`,
    );
  }
}

/** Only a Markdown fence around the whole answer goes. JSON is never searched for or repaired. */
function withoutFence(text: string): string {
  return /^```(?:json)?(.*)```$/is.exec(text.trim())?.[1] ?? text;
}
