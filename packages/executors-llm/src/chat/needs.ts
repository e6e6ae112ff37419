import type { JsonObject, PayloadProblem } from "@fredica/core";
import { isObject } from "@fredica/core/internal";
import { type Capability, capability } from "../models/capability";
import type { Needs } from "../models/model-catalog";

const EXTRA_FIELDS = [
  "frequency_penalty",
  "logit_bias",
  "min_p",
  "parallel_tool_calls",
  "presence_penalty",
  "reasoning",
  "reasoning_effort",
  "repetition_penalty",
  "seed",
  "stop",
  "thinking",
  "top_k",
  "top_p",
  "verbosity",
];

function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

/** Reads a payload or its template, so it takes nothing about the shape for granted. */
export function needsOf(payload: Record<string, unknown>): Needs {
  const capabilities = new Map<Capability, string>();
  for (const name of capability.options) {
    if (Array.isArray(payload.requires) && payload.requires.includes(name)) capabilities.set(name, "requires");
  }
  const parts = objectsIn(payload.messages).flatMap((message) => objectsIn(message.content));
  if (parts.some((part) => part.type === "image_url")) capabilities.set("VISION", "messages");
  if (holdsImages(payload.images)) capabilities.set("VISION", "images");
  for (const tool of objectsIn(payload.tools)) {
    capabilities.set(tool.type === "mcp" ? "MCP" : "FUNCTION_CALLING", "tools");
  }
  const given = isObject(payload.extra_body) ? Object.keys(payload.extra_body) : [];
  return { kind: "chat", capabilities, extraFields: { given, allowed: EXTRA_FIELDS } };
}

function holdsImages(images: unknown): boolean {
  return Array.isArray(images) ? images.length > 0 : Boolean(images);
}

export function conflictIn(payload: Record<string, unknown>): PayloadProblem | undefined {
  if (!isObject(payload.json_schema) || objectsIn(payload.tools).length === 0) return undefined;
  return {
    code: "payload_invalid",
    message: "Give `json_schema` or `tools`, not both: a call for a tool would not fit the schema. Use two nodes.",
    path: ["tools"],
  };
}
