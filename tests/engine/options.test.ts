import { WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { test } from "vitest";
import * as z from "zod";
import { refused } from "./support/harness";

const run = () => null;

test.each([
  [{ store: undefined }, /store.*SqliteStore/],
  [{ store: "fredica.db" }, /SqliteStore/],
  [{ concurency: 2 }, /concurency.*concurrency/],
  [{ concurrency: -1 }, /concurrency/],
  [{ leaseMs: "30s" }, /leaseMs/],
  [{ limits: { node: 5 } }, /"nodes"/],
  [{ executors: [{ type: "A" }] }, /run.*function|function.*run/],
  [{ executors: [{ type: "A", run, effects: "safe" }] }, /repeatable/],
  [{ executors: [{ type: "A", run, input: { type: "object" } }] }, /zod/],
  [{ executors: [{ type: "A", run, inputSchema: z.object({}) }] }, /executor "A".*"inputSchema".*"input"/],
  [{ executors: [{ type: "A", run, effect: "none" }] }, /executor "A".*"effect".*"effects"/],
  [{ executors: [{ name: "A", run }] }, /executors\[0\]: type is required/],
  [{ executors: [{ type: "A", run }, undefined] }, /executors\[1\] is undefined.*imported/],
  [{ executors: [{ mine: { type: "A", run } }] }, /only "mine".*imported/],
  [{ executors: [[{ type: "A", run }]] }, /Spread/],
  [{ executors: [() => ({ type: "A", run })] }, /Call it/],
  [{ executors: [Promise.resolve({ type: "A", run })] }, /Await/],
  [
    {
      executors: [
        { type: "A", run },
        { type: "A", run },
      ],
    },
    /"A" twice/,
  ],
  [{ config: { size: 1n } }, /size/],
  [{ secrets: "sk-0123456789" }, /^(?!.*sk-0123).*secrets/],
])("the options %o are refused, with the cause", async (options, cause) => {
  await refused(() => new WorkflowEngine({ store: new MemoryStore(), ...options }), "invalid_options", cause);
});

test("a schema with a field that is no schema is refused, with its executor's name", async () => {
  const executors = [{ type: "A", run, input: z.object({ text: z.string }) }];
  const engine = new WorkflowEngine({ store: new MemoryStore(), executors });
  await refused(engine.start(), "invalid_options", /executor "A".*input schema.*z\.string\(\)/);
});
