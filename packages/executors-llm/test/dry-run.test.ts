import { expect, test } from "vitest";
import { startEngine } from "./engine";
import { says } from "./service";

const city = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };

test.each([
  ["text", {}],
  ["city", { json_schema: { name: "place", schema: city } }],
  [
    "tool_calls[0].arguments.city",
    { tools: [{ name: "other" }, { name: "find", parameters: city }], tool_choice: "find" },
  ],
])("a dry run of LLM_CALL sends nothing, and later nodes can read %s", async (path, payload) => {
  const { engine, requests } = await startEngine(says("Hi"), { chat: { capabilities: ["FUNCTION_CALLING"] } });
  const { id } = await engine.definitions.create({
    name: "Ask",
    nodes: [{ id: "ask", type: "TASK", task_type: "LLM_CALL", payload_tpl: { user_prompt: "Where?", ...payload } }],
    output: `%context.ask.${path}%`,
  });
  const run = await engine.runs.wait((await engine.runs.start({ workflow_def_id: id, dry_run: true })).id);
  expect(run).toMatchObject({ status: "completed", output: "sample", nodes: [{ simulated: "dry_run" }] });
  expect(requests).toEqual([]);
});
