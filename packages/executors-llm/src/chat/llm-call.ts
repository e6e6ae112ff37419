import { defineExecutor } from "@fredica/core";
import { isObject } from "@fredica/core/internal";
import { failure } from "../failure";
import type { Host } from "../host";
import { ServiceClient } from "../service/service-client";
import { recordUsage } from "../service/usage";
import { answerReader } from "./answer";
import { bareSchema } from "./answer-format";
import { Completion } from "./completion";
import { fallBack } from "./fallback";
import { conflictIn, needsOf } from "./needs";
import { type ChatPayload, chatPayload } from "./payload";
import { readReply } from "./read-reply";
import { type Question, requestBody } from "./request-body";
import { sampleAnswer } from "./sample-answer";
import { toolsOf } from "./tools";

export function llmCall(host: Host) {
  return defineExecutor({
    type: "LLM_CALL",
    category: "AI",
    icon: "ai",
    description: "Asks a language model for text, for JSON that fits a schema, or for tool calls",
    effects: "once",
    input: chatPayload,
    outputHint: { field: "json_schema", otherwise: { type: "object", properties: { text: { type: "string" } } } },
    validate(template) {
      if (!isObject(template)) return [];
      // With a fallback, as in `%inputs.photo ?? null%`, there may be no image.
      const optional = typeof template.images === "string" && template.images.includes("??");
      const problems = host.models.check(
        template.model_id,
        needsOf(optional ? { ...template, images: null } : template),
      );
      const conflict = conflictIn(template);
      return conflict ? [...problems, conflict] : problems;
    },
    dryRun: (payload) => sampleAnswer(questionOf(payload)),
    async run(payload, task) {
      const question = questionOf(payload);
      const model = await host.models.require(payload.model_id, needsOf(payload), task);
      const readAnswer = await answerReader(question, model);
      const body = await requestBody(question, model, host.roots);

      const completion = new Completion(model, (delta) => task.emit(delta));
      const client = new ServiceClient(model, host.service, task.signal);
      try {
        await client.post("/chat/completions", body, (reply) => readReply(reply, completion, model));
        return task.mask(readAnswer(completion));
      } catch (error) {
        return fallBack(error, payload, task);
      } finally {
        recordUsage(completion.usage, task);
      }
    },
  });
}

function questionOf(payload: ChatPayload): Question {
  const conflict = conflictIn(payload);
  if (conflict) throw failure("payload_invalid", conflict.message);
  return {
    payload,
    schema: payload.json_schema ? bareSchema(payload.json_schema) : undefined,
    tools: toolsOf(payload),
  };
}
