import type { Json } from "@fredica/core";
import { sampleOf } from "@fredica/core/internal";
import type { LlmText } from "./answer";
import type { Question } from "./request-body";

/** What a dry run gets: an answer of the shape that the question asks for, so that later nodes can read it. */
export function sampleAnswer({ schema, tools }: Question): Json {
  if (schema) return sampleOf(schema);
  const tool = tools.mode === "required" && tools.functions.find(({ name }) => name === (tools.chosen ?? name));
  if (!tool) return { text: "sample" } satisfies LlmText;
  return { text: "", tool_calls: [{ id: "call_0", name: tool.name, arguments: sampleOf(tool.parameters) ?? {} }] };
}
