import { readFile } from "node:fs/promises";
import { expect, it, vi } from "vitest";
import { pictureStory } from "../src";
import { KEY } from "./attempt";
import { startEngine } from "./engine";
import { delta, draws, finish, json, PNG, SSE, says, stream, usage } from "./service";

const task = (id, task_type, payload_tpl, more = {}) => ({ id, type: "TASK", task_type, payload_tpl, ...more });
const ask = (id, payload = {}, more = {}) => task(id, "LLM_CALL", { user_prompt: "Hi", ...payload }, more);
const edge = (source_node_id, target_node_id, more = {}) => ({ source_node_id, target_node_id, ...more });
const inTurn =
  (...replies) =>
  () =>
    replies.shift();
const summary = { type: "object", properties: { summary: { type: "string" } }, required: ["summary"] };

it("runs the picture story", async () => {
  const { engine, run, requests } = await startEngine(inTurn(says("A cat in a hat"), draws(), says("从前有只猫")));
  expect(await engine.definitions.validate(pictureStory)).toEqual({ errors: [], warnings: [] });
  const { output, usage } = await run(pictureStory, { idea: "猫" });
  expect(output.story).toBe("从前有只猫");
  expect(await readFile(output.image.path)).toEqual(PNG);
  expect(requests[1].body.prompt).toBe("A cat in a hat");
  expect(requests[2].body.messages[0].content[1].image_url.url).toContain(PNG.toString("base64"));
  expect(usage).toEqual({ input_tokens: 20, output_tokens: 10, images: 1 });
});

it("fails an answer whose number would change", async () => {
  const { run } = await startEngine(says('{"order": 7310459921837465123}'));
  const { error } = await run({ nodes: [ask("a", { json_schema: { type: "object" } })] });
  expect(error).toMatchObject({
    code: "llm_invalid_answer",
    message: expect.stringMatching(/as a string.*7310459921837465123/),
  });
});

it("refuses a missing model or capability when the workflow is saved", async () => {
  const { engine, start } = await startEngine(says("a"), { chat: { capabilities: [] } });
  const { errors } = await engine.definitions.validate({ name: "Test", nodes: [ask("a", { model_id: "gone" })] });
  expect(errors).toMatchObject([{ code: "model_not_found", node_id: "a" }]);
  await expect(start(pictureStory, { idea: "猫" })).rejects.toThrow(/VISION/);
});

it("hands a parsed answer on, streams tokens, and counts a failed attempt's usage", async () => {
  const story = stream(delta({ content: "你" }), delta({ content: "好" }), finish(), usage(1, 2));
  const { engine, run, requests } = await startEngine(inTurn(says("{}"), says('{"summary":"Cats"}'), story));
  const events = [];
  engine.on("event", (event) => events.push(event));
  const {
    context,
    nodes,
    usage: total,
  } = await run({
    nodes: [
      ask("analyze", { json_schema: summary }, { max_retries: 1, retry_delay_ms: 0 }),
      ask("tell", { user_prompt: "%context.analyze.summary%" }),
    ],
    edges: [edge("analyze", "tell")],
  });
  expect(context).toEqual({ analyze: { summary: "Cats" }, tell: { text: "你好" } });
  expect(requests[2].body.messages[0].content).toBe("Cats");
  expect(nodes[0].usage).toEqual({ input_tokens: 20, output_tokens: 10 });
  expect(total).toEqual({ input_tokens: 21, output_tokens: 12 });
  const live = events.filter(({ type, node_id }) => type === "node.emitted" && node_id === "tell");
  expect(live.flatMap(({ items }) => items)).toEqual([{ text: "你" }, { text: "好" }]);
});

it("waits out Retry-After", async () => {
  const times = [];
  const { run } = await startEngine(() =>
    times.push(Date.now()) === 1 ? json("", 429, { "retry-after": "0.3" }) : says("a"),
  );
  const { status } = await run({ nodes: [ask("a", {}, { max_retries: 1, retry_delay_ms: 0 })] });
  expect(status).toBe("completed");
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(295);
});

it("does not retry a bad key, and stores it nowhere", async () => {
  const { engine, run, requests } = await startEngine(json({ error: { message: `Wrong: ${KEY}` } }, 401));
  const ended = await run({ nodes: [ask("a", {}, { max_retries: 3, retry_delay_ms: 0 })] });
  expect([ended.error.code, ended.context, requests.length]).toEqual(["llm_unauthorized", {}, 1]);
  const stored = [ended];
  for await (const event of engine.runs.events(ended.id)) stored.push(event);
  expect(JSON.stringify(stored)).toContain("Wrong: ***");
  expect(JSON.stringify(stored)).not.toContain(KEY);
});

it("closes the connection when the run is cancelled", async () => {
  const { engine, start, requests } = await startEngine((_request, response) =>
    response.writeHead(200, SSE).write(":\n"),
  );
  const { id } = await start({ nodes: [ask("a")] });
  await vi.waitFor(() => expect(requests).toHaveLength(1), 10_000);
  await engine.runs.cancel(id);
  await requests[0].closed;
  expect((await engine.runs.wait(id)).status).toBe("cancelled");
});

const inParts = {
  nodes: [
    task("model", "LLM_MODEL_INFO"),
    { id: "any", type: "CONDITION", condition_expr: "ctx.model.available" },
    task("split", "LLM_SPLIT", { segments: "%inputs.segments%" }),
    ask("parts", { user_prompt: "%item.text%", json_schema: summary }, { for_each: "%context.split.parts%" }),
  ],
  edges: [edge("model", "any"), edge("any", "split", { condition_key: "true" }), edge("split", "parts")],
};

it("reads all of a transcript that exceeds the window", async () => {
  const { run, requests } = await startEngine(says('{"summary":"Part"}'), { chat: { context_window: 8192 } });
  const segments = Array.from({ length: 3600 }, (_, index) => ({ start: index * 3, text: "One more sentence of it." }));
  const { context } = await run(inParts, { segments });
  expect(context.parts.length).toBeGreaterThan(5);
  const numbers = requests.flatMap(({ body }) => body.messages[0].content.match(/\d+/g).map(Number));
  expect(numbers.sort((a, b) => a - b)).toEqual([...segments.keys()]);
});

it("lets a workflow skip its model steps on a host with none", async () => {
  const { run } = await startEngine(undefined, { models: [] });
  const { status, nodes } = await run(inParts, { segments: ["a"] });
  expect([status, nodes.at(-1).status]).toEqual(["completed", "skipped"]);
});
