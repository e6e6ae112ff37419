import { defineExecutor } from "@fredica/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import { startEngine } from "../../executors-llm/test/engine";
import { draws, PNG, says } from "../../executors-llm/test/service";
import { importPortGraph } from "../src";

const taskTypes = { chat: "LLM_CALL", paint: "IMAGE_GENERATE", echo: "ECHO" };
const echo = defineExecutor({ type: "ECHO", effects: "none", run: (payload) => payload });
const text = (name, more = {}) => ({ name, schema: { type: "string" }, ...more });
const image = (name) => ({ name, schema: { type: "file", fileType: "image" } });
const node = (id, type, inputs = [], outputs = [], nodeParam = undefined) => ({
  id,
  type,
  data: { inputs, outputs, nodeParam },
});
const edge = (source, sourceHandle, target, targetHandle) => ({ source, sourceHandle, target, targetHandle });
const places = (notes) => notes.map(({ code, path }) => `${code} ${path}`);

const story = {
  nodes: [
    node("refine", "chat", [text("wish", { id: "in1", required: true })], [text("better", { id: "out1" })], {
      account: "private-value",
      model: "their-large",
      temperature: "0.3",
    }),
    node("draw", "paint", [text("subject")], [image("picture")]),
    node("tell", "chat", [image("shown")], [text("story")]),
  ],
  edges: [edge("refine", "out1", "draw", "subject"), edge("draw", "picture", "tell", "shown")],
};

it("gives a workflow that runs, joined by typed ports", async () => {
  const { definition, notes } = importPortGraph(story, { taskTypes, models: { "their-large": "chat" } });
  expect(places(notes)).toEqual([
    "dropped_field nodes[0].data.nodeParam.account",
    "no_instructions nodes[0]",
    "no_instructions nodes[2]",
  ]);
  expect(JSON.stringify([definition, notes])).not.toContain("private-value");
  expect(definition.edges).toEqual([
    { source_node_id: "refine", source_handle: "text", target_node_id: "draw", target_handle: "prompt" },
    { source_node_id: "draw", source_handle: "image", target_node_id: "tell", target_handle: "images" },
  ]);

  const replies = [says("A cat"), draws(), says("Once")];
  const { engine, run, requests } = await startEngine(() => replies.shift());
  expect(await engine.definitions.validate(definition)).toEqual({ errors: [], warnings: [] });
  const { output } = await run(definition, { wish: "猫" });
  expect(output).toMatchObject({ picture: { bytes: PNG.length }, story: "Once" });
  expect(requests[0].body).toMatchObject({ temperature: 0.3, messages: [{ content: "猫" }] });
  expect(requests[1].body.prompt).toBe("A cat");
});

it("keeps port types, so that a wrong connection is refused", async () => {
  const { definition } = importPortGraph(
    { ...story, edges: [edge("refine", "better", "tell", "shown")] },
    { taskTypes },
  );
  const { engine } = await startEngine();
  expect((await engine.definitions.validate(definition)).errors).toMatchObject([{ code: "port_type_mismatch" }]);
});

it("fills a prompt from several inputs, and asks for several outputs as JSON", async () => {
  const score = { name: "score", schema: { type: "integer" } };
  const graph = {
    nodes: [
      node("source::1", "echo", [text("the topic")], [text("the topic")], { fixed: 1 }),
      node("judge", "chat", [text("topic"), text("tone"), text("extra")], [text("title"), score], {
        systemTemplate: "Be {{ tone }}, 100%",
        template: "100%{{topic}} {{nothing}}",
      }),
    ],
    edges: [edge("source::1", "the topic", "judge", "topic")],
  };
  const { definition, notes } = importPortGraph(graph, { taskTypes });
  expect(places(notes)).toEqual(["renamed_node nodes[0].id", "unknown_variable nodes[1].data.nodeParam.template"]);
  const { run, requests } = await startEngine(says('{"title":"T","score":3}'), { executors: [echo] });
  const { output, context } = await run(definition, { "the topic": "cats", tone: "kind", extra: "more" });
  expect(context.source_1).toEqual({ fixed: 1, "the topic": "cats" });
  expect(requests[0].body.messages.map(({ content }) => content)).toEqual([
    "Be kind, 100%",
    "100%cats {{nothing}}\n\nextra: more",
  ]);
  expect(output).toEqual({ title: "T", score: 3 });
});

it("escapes a prompt as a person would", () => {
  const template = "%secrets.TOKEN% is 100%{{x}}";
  const { definition } = importPortGraph({ nodes: [node("n", "chat", [text("x")], [], { template })] }, { taskTypes });
  expect(definition.nodes[0].payload_tpl.user_prompt).toMatch(/^%%secrets.TOKEN% is 100%%%inputs.x[^%]*%$/);
});

it("keeps the graph's text as text", async () => {
  const unit = fc.constantFrom(
    "%",
    "%%",
    "secrets.TOKEN",
    "%secrets.TOKEN%",
    "inputs",
    "item",
    " ?? ",
    '"a"',
    " ",
    "{{x}}",
  );
  const texts = fc.sample(fc.string({ unit, minLength: 1 }), { seed: 1, numRuns: 150 });
  const prompts = texts.map((template, at) =>
    node(`n${at}`, "chat", [text("x")], [], { template: `{{x}}${template}` }),
  );
  const { definition } = importPortGraph(
    { nodes: [node("all", "echo", [], [], { texts }), ...prompts] },
    { taskTypes },
  );
  const { run } = await startEngine(says("a"), { executors: [echo] });
  const { context, nodes } = await run(definition, { x: "X" });
  expect(context.all.texts).toEqual(texts);
  const sent = new Map(nodes.map(({ node_def_id, payload }) => [node_def_id, payload.user_prompt]));
  expect(texts.map((_, at) => sent.get(`n${at}`))).toEqual(texts.map((each) => `X${each.replaceAll("{{x}}", "X")}`));
});

it("lists all that it cannot carry over, and keeps every step and its order", () => {
  const sound = { name: "sound", schema: { type: "file", fileType: "audio" } };
  const graph = {
    owner: "me",
    viewport: { zoom: 1 },
    nodes: [
      { ...node("a b", "constructor", [], [text("out"), text("out")]), selected: true, parentId: "group" },
      node("a_b", "chat", [text("in"), sound], [image("picture")], { model: "theirs", prompt: "Go" }),
      node("c", "echo", [{ name: "list", schema: { type: "array-string" } }]),
    ],
    edges: [
      edge("a b", "out", "a_b", "in"),
      edge("a b", "out", "a_b", "in"),
      edge("a_b", "picture", "c", "list"),
      { ...edge("a b", "out", "c", "nowhere"), label: "if yes" },
      edge("a b", "out", "gone", "in"),
    ],
  };
  const { definition, notes } = importPortGraph(graph, { taskTypes });
  expect(places(notes).sort()).toEqual([
    "dropped_edge edges[4]",
    "dropped_field edges[3].label",
    "dropped_field nodes[0].parentId",
    "dropped_field nodes[2].data.inputs[0].schema.type",
    "dropped_field owner",
    "dropped_handles edges[1]",
    "dropped_handles edges[2]",
    "dropped_handles edges[3]",
    "dropped_port nodes[0].data.outputs[1]",
    "dropped_port nodes[1].data.inputs[1]",
    "dropped_port nodes[1].data.outputs[0]",
    "renamed_node nodes[0].id",
    "unknown_model nodes[1].data.nodeParam.model",
    "unknown_node_type nodes[0].type",
  ]);
  expect(definition.nodes.map(({ id, task_type }) => `${id} ${task_type}`)).toEqual([
    "a_b_2 constructor",
    "a_b LLM_CALL",
    "c ECHO",
  ]);
  expect(definition.edges.map((each) => `${each.source_node_id}>${each.target_node_id}`)).toEqual([
    "a_b_2>a_b",
    "a_b>c",
    "a_b_2>c",
  ]);
});

it("takes JSON text as Windows saves it from a web page", () => {
  const saved = `\uFEFF${JSON.stringify(story, null, "\u00a0 ").replaceAll("\n", "\r\n")}`;
  expect(importPortGraph(saved, { taskTypes })).toEqual(importPortGraph(story, { taskTypes }));
});

it.each([
  ['{"nodes":', /JSON/],
  [{ edges: [] }, /at nodes/],
  [{ nodes: [node("a", "chat", [{}])] }, /name or an id\s+→ at nodes\[0\]\.data\.inputs\[0\]/],
  [{ nodes: [node(1, "chat"), node("1", "chat")] }, /Two nodes have the id "1"/],
])("says what is wrong with %j", (graph, message) => {
  expect(() => importPortGraph(graph, { taskTypes })).toThrow(message);
});
