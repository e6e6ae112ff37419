import { tmpdir } from "node:os";
import { llmExecutors } from "@fredica/executors-llm";
import { mediaExecutors } from "@fredica/executors-media";
import { systemDefinitions, workflowExecutors } from "@fredica/workflows";
import { expect, test } from "vitest";
import { taskName } from "../../react-flow-kit/src/graph/task-name";
import { builtInChinese } from "../src/app/workflows/built-in-chinese";

test.each(systemDefinitions)("every text of $id is translated", ({ id, name, description, nodes, input_schema }) => {
  const texts = [
    [name, id],
    [description, id],
    ...nodes.map((node) => [node.label, node.id]),
    ...Object.entries(input_schema.properties).flatMap(([key, input]) => [
      [input.title, key],
      [input.description, key],
    ]),
  ];
  expect(texts.filter(([text, owner]) => builtInChinese(text, owner) === text)).toEqual([]);
});

test("every built-in task type is translated", () => {
  const roots = [tmpdir()];
  const executors = [...mediaExecutors({ roots }), ...llmExecutors({ models: [] }), ...workflowExecutors({ roots })];
  const texts = executors.flatMap(({ type, title, description, category }) => [
    [title ?? taskName(type), type],
    [description, type],
    ...(category ? [[category, "category"]] : []),
  ]);
  expect(texts.filter(([text, type]) => builtInChinese(text, type) === text)).toEqual([]);
});

test("a user's own words stay, even where a built-in workflow has the same", () => {
  expect([builtInChinese("Analyse", "mine"), builtInChinese("Mine", "ai_analysis")]).toEqual(["Analyse", "Mine"]);
});
