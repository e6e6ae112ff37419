import type { JsonObject } from "@fredica/core";
import * as z from "zod";
import { imageSource } from "../images/image-files";
import { capability } from "../models/capability";
import { modelId } from "../models/model-catalog";

const jsonObject = z.record(z.string(), z.unknown()) as z.ZodType<JsonObject, JsonObject>;

const contentPart = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("image_url"), image_url: z.object({ url: z.string(), detail: z.string().optional() }) }),
]);

/** As LLM_CALL gives it, or as OpenAI's API writes it. */
const toolCall = z.union([
  z.object({ id: z.string(), name: z.string(), arguments: jsonObject }),
  z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) }),
]);

const message = z.strictObject({
  role: z.enum(["system", "developer", "user", "assistant", "tool"]),
  content: z.union([z.string(), z.array(contentPart)]).nullish(),
  name: z.string().optional(),
  tool_calls: z.array(toolCall).optional(),
  tool_call_id: z.string().optional(),
  reasoning_content: z.string().optional(),
});

const functionTool = z.strictObject({
  name: z.string().regex(/^[\w-]{1,64}$/, "A tool's name is up to 64 letters, digits, _ and -"),
  description: z.string().optional(),
  parameters: jsonObject.optional(),
  strict: z.boolean().optional(),
});

const tool = z.union([
  functionTool,
  z.strictObject({ type: z.literal("function"), function: functionTool }),
  z.looseObject({ type: z.literal("mcp") }),
]);

export const chatPayload = z.strictObject({
  model_id: modelId,
  system_prompt: z.string().nullish().describe("Standing instructions"),
  user_prompt: z.string().nullish().describe("What to ask. It follows any messages"),
  json_schema: jsonObject.nullish().describe("The result is then the parsed answer, checked against this schema"),
  messages: z.array(message).nullish().describe("The conversation so far"),
  images: z
    .union([imageSource, z.array(imageSource)])
    .nullish()
    .describe("Images to show with the prompt: file values, paths or data: URLs"),
  tools: z.array(tool).nullish().describe("Functions that the model may ask for"),
  tool_choice: z.string().nullish().describe('"auto", "none", "required" or the name of a tool'),
  temperature: z.number().min(0).max(2).nullish().describe("Default: the service's own"),
  local_temperature: z
    .number()
    .min(0)
    .max(2)
    .nullish()
    .describe("The temperature for Ollama, llama.cpp and vLLM only, as some hosted models refuse any but their own"),
  max_tokens: z.int().positive().nullish().describe("The longest answer. Default: the model's max_output_tokens"),
  requires: z.array(capability).nullish().describe("Capabilities that the model must have"),
  extra_body: jsonObject.nullish().describe("More request fields, such as top_p or seed"),
  fallback: z
    .strictObject({
      result: z.unknown().describe("What the task then gives"),
      after_attempts: z.int().positive().nullish().describe("Default 1. Keep it within the node's max_retries + 1"),
    })
    .nullish()
    .describe("Completes the task although the answer is cut off, empty, refused or does not fit the schema"),
});

export type ChatPayload = z.infer<typeof chatPayload>;
export type Message = z.infer<typeof message>;
export type FunctionTool = z.infer<typeof functionTool>;
