import type { JsonObject } from "@fredica/core";
import { isObject, withNumericBounds } from "@fredica/core/internal";
import type { Model } from "../models/model";
import { strictSchema } from "./strict-schema";

/** Unwraps OpenAI's `{ name, schema }`, which read as a schema would let any answer through. */
export function bareSchema(given: JsonObject): JsonObject {
  return withNumericBounds(isObject(given.schema) && !("type" in given) ? given.schema : given);
}

/** The best way that this model has to be asked for JSON that fits the schema. */
export function answerFormat(schema: JsonObject, model: Model): { response_format?: JsonObject; instruction?: string } {
  // DeepSeek refuses `json_object` unless the prompt has the word "json".
  const instruction = `Reply with json only, and no other text. It must fit this JSON Schema:\n${JSON.stringify(schema)}`;
  const isObjectRoot = schema.type === "object";
  if (!model.capabilities.includes("JSON_SCHEMA") || !(isObjectRoot || model.preset.any_schema_root)) {
    return { instruction, response_format: isObjectRoot ? { type: "json_object" } : undefined };
  }
  const strict = strictSchema(schema);
  return {
    instruction: model.preset.shows_schema ? undefined : instruction,
    response_format: {
      type: "json_schema",
      json_schema: { name: "answer", strict: strict !== undefined, schema: strict ?? schema },
    },
  };
}
