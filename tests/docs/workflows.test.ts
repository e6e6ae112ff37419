import { createRequire } from "node:module";
import { WorkflowEngine } from "@fredica/core";
import { llmExecutors } from "@fredica/executors-llm";
import { mediaExecutors, pocketsphinxTranscriber } from "@fredica/executors-media";
import { MemoryStore } from "@fredica/store-memory";
import { systemDefinitions, workflowExecutors } from "@fredica/workflows";
import { afterAll, beforeAll, expect, it } from "vitest";
import { codeBlocksOf, pages } from "./markdown";

const yaml = createRequire(new URL("../../packages/cli/package.json", import.meta.url))("yaml");
const parsers = { json: JSON.parse, yaml: yaml.parse, yml: yaml.parse };
const blocks = pages.flatMap(codeBlocksOf).filter(({ language }) => Object.hasOwn(parsers, language));

// A workflow may use a task type that a block of the manual defines.
const definedInManual = pages
  .flatMap(codeBlocksOf)
  .flatMap(({ text }) => Array.from(text.matchAll(/defineExecutor\(\{\s*type: "(\w+)"/g), ([, type]) => type));

const roots = ["."];
const engine = new WorkflowEngine({
  store: new MemoryStore(),
  systemDefinitions,
  executors: [
    ...mediaExecutors({ roots, transcriber: pocketsphinxTranscriber() }),
    ...llmExecutors({ roots, models: [{ id: "main", provider: "ollama", model: "never-called" }] }),
    ...workflowExecutors({ roots }),
    ...Array.from(new Set(definedInManual), (type) => ({ type, run() {} })),
  ],
});
beforeAll(() => engine.start());
afterAll(() => engine.stop());

const isWorkflow = (value) => Array.isArray(value?.nodes);
const isNode = (value) => value?.id !== undefined && /^[A-Z_]+$/.test(value.type);

it("finds workflows in the manual", () => {
  expect(blocks.filter(({ language, text }) => isWorkflow(parsers[language](text))).length).toBeGreaterThan(1);
});

it.each(blocks)("$page:$line parses and, if it is a workflow or a node, is valid", async ({ language, text }) => {
  const value = parsers[language](text);
  if (isWorkflow(value)) {
    expect((await engine.definitions.validate({ name: "Example", ...value })).errors).toEqual([]);
  } else if (isNode(value)) {
    expect((await engine.definitions.validate(afterWhatItReads(value))).errors).toEqual([]);
  }
});

/** A workflow of one node, and of stand-ins for the nodes whose results it reads. */
function afterWhatItReads(node) {
  const ids = new Set(Array.from(JSON.stringify(node).matchAll(/\b(?:context|ctx)\.(\w+)/g), ([, id]) => id));
  return {
    name: "Example",
    nodes: [...Array.from(ids, (id) => ({ id, type: "WAIT" })), node],
    edges: Array.from(ids, (id) => ({ source_node_id: id, target_node_id: node.id })),
  };
}
