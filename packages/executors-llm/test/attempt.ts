import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { llmExecutors } from "../src";
import { serve } from "./service";

export const KEY = "sk-test/Abc+123=xyz_0987654321";

export async function tempFolder() {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "fredica-llm-")));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

/** Runs one attempt with no engine, and gives all that came of it. */
export async function attempt(executors, type, payload, context = {}) {
  const executor = executors.find((each) => each.type === type);
  const seen = { emitted: [], usage: {} };
  const task = {
    tenantId: null,
    idempotencyKey: "key-1",
    signal: new AbortController().signal,
    mask: (value) => value,
    emit: (data) => seen.emitted.push(data),
    recordUsage: (amounts) => {
      for (const [name, amount] of Object.entries(amounts)) seen.usage[name] = (seen.usage[name] ?? 0) + amount;
    },
    ...context,
  };
  try {
    return { result: await executor.run(executor.input.parse(payload), task), ...seen };
  } catch (error) {
    return { error, ...seen };
  }
}

/** One attempt against a loopback service that gives `answer`. */
export async function call(answer, payload = {}, { model = {}, context = {}, type = "LLM_CALL", ...options } = {}) {
  const { url, requests } = await serve(answer);
  const models = [{ id: "m", model: "name", api_key: KEY, ...model, base_url: url + (model.base_url ?? "") }];
  const defaults = type === "LLM_CALL" ? { user_prompt: "Hi" } : {};
  const outcome = await attempt(llmExecutors({ models, ...options }), type, { ...defaults, ...payload }, context);
  return { ...outcome, requests, sent: requests[0]?.body };
}
