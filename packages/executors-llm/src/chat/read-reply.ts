import { text } from "node:stream/consumers";
import { TaskError } from "@fredica/core";
import { parseJson } from "@fredica/core/internal";
import { createParser } from "eventsource-parser";
import type { Model } from "../models/model";
import type { Reply } from "../service/service-client";
import { badResponse, serviceError } from "../service/service-error";
import type { Completion } from "./completion";

/** Reads what was sent, not what was asked for: a request for a stream may get one JSON body. */
export async function readReply(reply: Reply, completion: Completion, model: Model): Promise<void> {
  if (/event-stream/i.test(reply.contentType)) return readEvents(reply, completion, model);
  const body = await text(reply.body);
  if (!completion.add(body)) throw badResponse(body, model);
}

async function readEvents(reply: Reply, completion: Completion, model: Model): Promise<void> {
  let done = false;
  const fail = (report: string): never => {
    throw serviceError(model, parseJson(report) ?? report);
  };
  const parser = createParser({
    onEvent({ event, data }) {
      done ||= data.trim() === "[DONE]";
      if (done || event === "ping") return;
      if (event === "error") fail(data);
      if (data.trim()) completion.add(data);
    },
    onError({ field, value = "" }) {
      // Older llama.cpp builds report errors in a field of their own.
      if (field === "error" && !done) fail(value);
    },
  });
  const decoder = new TextDecoder();
  try {
    for await (const bytes of reply.body) {
      if (done) continue;
      parser.feed(decoder.decode(bytes, { stream: true }));
      if (done) reply.expectEnd();
    }
  } catch (error) {
    // After the finish reason only usage is left to come, and the answer is already paid for.
    const lostConnection = error instanceof TaskError && ["llm_incomplete", "llm_timeout"].includes(error.code);
    if (!(lostConnection && (done || completion.finishReason))) throw error;
  }
}
