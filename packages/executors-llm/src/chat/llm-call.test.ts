import { describe, expect, it } from "vitest";
import { call } from "../../test/attempt";
import { capturedRequest } from "../../test/replies";
import { delta, finish, json, says, stream } from "../../test/service";

const on = (provider, more = {}) => ({ model: { provider, ...more } });
const closed = { type: "object", properties: { n: { type: "integer" } }, required: ["n"], additionalProperties: false };
const weather = { name: "weather", parameters: closed };
const calls = (name, args) =>
  stream(delta({ tool_calls: [{ index: 0, function: { name, arguments: args } }] }), finish("tool_calls"));

describe("the request", () => {
  it("holds only what was asked for", async () => {
    const { sent } = await call(says("a"), { system_prompt: "Be brief", model_id: null, temperature: null, tools: [] });
    expect(sent).toEqual({
      model: "name",
      messages: [
        { role: "system", content: "Be brief" },
        { role: "user", content: "Hi" },
      ],
      stream: true,
      stream_options: { include_usage: true },
    });
  });

  it("is the one that llama.cpp answered, with the schema also in the prompt", async () => {
    const { json_schema } = capturedRequest.response_format;
    const payload = { user_prompt: "Classify this video", json_schema, max_tokens: 300, extra_body: { seed: 1 } };
    const { sent } = await call(says("a"), payload, on("llamacpp", { model: "x" }));
    expect(sent).toEqual({
      ...capturedRequest,
      messages: [{ role: "system", content: expect.stringContaining("教程") }, ...capturedRequest.messages],
      response_format: { type: "json_schema", json_schema: { ...json_schema, name: "answer" } },
    });
  });

  it("does not stream without STREAMING", async () => {
    const reply = json({ choices: [{ message: { content: "a" }, finish_reason: "stop" }] });
    const { sent, result } = await call(reply, { temperature: 0 }, { model: { capabilities: [] } });
    expect(sent).toEqual({ model: "name", messages: expect.anything(), stream: false, temperature: 0 });
    expect(result).toEqual({ text: "a" });
  });

  it.each([
    ["openai", 50, { max_completion_tokens: 50 }],
    ["ollama", 500, { max_tokens: 100 }],
    ["moonshot", undefined, { max_tokens: 100 }],
  ])("limits the answer of %s", async (provider, max_tokens, fields) => {
    const { sent } = await call(says("a"), { max_tokens }, on(provider, { max_output_tokens: 100 }));
    expect(Object.fromEntries(Object.entries(sent).filter(([name]) => name.startsWith("max_")))).toEqual(fields);
  });

  it("passes on the host's extra fields, and those that it lets a workflow set", async () => {
    const model = { extra_body: { provider: { sort: "price" }, top_p: 1 }, allowed_fields: ["grammar"] };
    const { sent } = await call(says("a"), { extra_body: { top_p: 0.5, grammar: "g" } }, { model });
    expect(sent).toMatchObject({ provider: { sort: "price" }, top_p: 0.5, grammar: "g" });
  });

  it("has one system message", async () => {
    const messages = [{ role: "system", content: "B" }];
    const { sent } = await call(says("{}"), { system_prompt: "A", messages, json_schema: closed });
    expect(sent.messages).toEqual([
      { role: "system", content: expect.stringMatching(/^A\n\nB\n\nReply with json/) },
      { role: "user", content: "Hi" },
    ]);
  });

  it.each([
    [{ user_prompt: " \n" }, "payload_invalid", /nothing to ask/],
    [{ model_id: "other" }, "model_not_found", /"other".*"m"/],
    [{ images: "a.png" }, "model_capability_missing", /VISION/],
    [
      { messages: [{ role: "user", content: [{ type: "image_url", image_url: { url: "a" } }] }] },
      "model_capability_missing",
      /VISION/,
    ],
    [{ tools: [{ type: "mcp" }] }, "model_capability_missing", /MCP/],
    [{ requires: ["LONG_CONTEXT"] }, "model_capability_missing", /LONG_CONTEXT/],
    [{ extra_body: { api_base: "elsewhere" } }, "payload_invalid", /api_base/],
    [{ extra_body: { model: "dearer" } }, "payload_invalid", /allowed_fields/],
    [{ json_schema: { type: "objct" } }, "payload_invalid", /json_schema/],
    [{ tools: [{ name: "a", parameters: { required: 1 } }] }, "payload_invalid", /tool "a"/],
    [{ tools: [weather, weather] }, "payload_invalid", /same name/],
    [{ tools: [weather], tool_choice: "wether" }, "payload_invalid", /weather/],
    [{ tool_choice: "required" }, "payload_invalid", /tool_choice/],
    [{ tools: [weather], json_schema: closed }, "payload_invalid", /not both/],
    [{ user_prompt: "长".repeat(3000) }, "llm_context_exceeded", /context_window of 4096/],
  ])("is never sent in case %#", async (payload, code, message) => {
    const { error, requests } = await call(says("a"), payload, on("ollama"));
    expect(error).toMatchObject({ code, retryable: false, message: expect.stringMatching(message) });
    expect(requests).toEqual([]);
  });

  it.each(["base_url", "api_key", "headers", "model"])("cannot be given a %s", async (field) => {
    const { error, requests } = await call(says("a"), { [field]: "x" });
    expect([error.issues[0].keys, requests]).toEqual([[field], []]);
  });
});

describe("json_schema", () => {
  it.each(["deepseek", "moonshot", "openrouter", undefined])("goes in the prompt for %s", async (provider) => {
    const { sent, result } = await call(says('{"n":1}'), { json_schema: closed }, on(provider));
    expect(sent.response_format).toEqual({ type: "json_object" });
    expect(sent.messages[0].content).toContain("json");
    expect(sent.messages[0].content).toContain(JSON.stringify(closed));
    expect(result).toEqual({ n: 1 });
  });

  it("is strict for OpenAI only where it can be, and always checked whole", async () => {
    const strict = await call(says('{"n":1}'), { json_schema: closed }, on("openai"));
    expect(strict.sent.response_format.json_schema).toEqual({ name: "answer", strict: true, schema: closed });
    expect(strict.sent.messages).toHaveLength(1);

    const schema = { ...closed, not: { properties: { n: { const: 1 } } } };
    const loose = await call(says('{"n":1}'), { json_schema: schema }, on("openai"));
    expect(loose.sent.response_format.json_schema).toEqual({ name: "answer", strict: false, schema });
    expect(loose.error.code).toBe("llm_invalid_answer");
  });

  it.each([
    ["openai", undefined],
    ["deepseek", undefined],
    ["vllm", "json_schema"],
  ])("may be an array's for %s", async (provider, format) => {
    const { sent, result } = await call(says("[1]"), { json_schema: { type: "array" } }, on(provider));
    expect([sent.response_format?.type, sent.messages[0].role, result]).toEqual([format, "system", [1]]);
  });

  it.each([
    ['{"n":"1"}', /does not fit the schema: n /],
    ['{"n":1,"m":2}', /does not fit/],
    ["null", /does not fit/],
    ['{"n":1', /not JSON: \{"n":1$/],
    ['Sure! {"n":1}', /not JSON/],
  ])("refuses the answer %s, and counts its cost", async (answer, message) => {
    const { error, usage } = await call(says(answer), { json_schema: closed });
    expect(error).toMatchObject({
      code: "llm_invalid_answer",
      retryable: true,
      message: expect.stringMatching(message),
    });
    expect(usage).toEqual({ input_tokens: 10, output_tokens: 5 });
  });
});

describe("tools", () => {
  const wrapped = { type: "function", function: weather };

  it("takes a result back as a message", async () => {
    const { result } = await call(calls("weather", '{"n":1}'), { tools: [weather] }, on("openai"));
    const messages = [
      { role: "assistant", content: result.text, tool_calls: result.tool_calls },
      { role: "tool", tool_call_id: result.tool_calls[0].id, content: "Rain" },
    ];
    const { sent } = await call(says("Wet"), { messages, user_prompt: null, tools: [wrapped] }, on("openai"));
    expect(sent.tools).toEqual([wrapped]);
    expect(sent.messages).toEqual([
      {
        role: "assistant",
        content: "",
        tool_calls: [{ id: "call_0", type: "function", function: { name: "weather", arguments: '{"n":1}' } }],
      },
      { role: "tool", tool_call_id: "call_0", content: "Rain" },
    ]);
  });

  it("names a choice, or for Ollama offers nothing else", async () => {
    const payload = { tools: [weather, { name: "time" }], tool_choice: "weather" };
    const openai = await call(says("a"), payload, on("openai"));
    expect(openai.sent.tool_choice).toEqual({ type: "function", function: { name: "weather" } });
    const ollama = await call(says("a"), payload, on("ollama"));
    expect([ollama.sent.tools, ollama.sent.tool_choice]).toEqual([[wrapped], undefined]);
    expect(ollama.error.message).toMatch(/had to call a tool/);
  });

  it("takes a call with no arguments", async () => {
    const { result } = await call(calls("time", ""), { tools: [{ name: "time" }] }, on("vllm"));
    expect(result.tool_calls).toEqual([{ id: "call_0", name: "time", arguments: {} }]);
  });

  it("passes an MCP server to a model that takes one", async () => {
    const tools = [{ type: "mcp", server_label: "docs" }];
    expect((await call(says("a"), { tools }, { model: { capabilities: ["MCP"] } })).sent.tools).toEqual(tools);
  });

  it.each([
    ["erase", "{}", "auto", /not offered: erase/],
    ["weather", '{"n":1}', "none", /not offered/],
    ["weather", '{"n":', "auto", /not JSON/],
    ["weather", '{"n":"x"}', "auto", /does not fit/],
  ])("refuses %s(%s) under %s", async (name, args, tool_choice, message) => {
    const { error } = await call(calls(name, args), { tools: [weather], tool_choice }, on("openai"));
    expect(error).toMatchObject({ code: "llm_invalid_answer", message: expect.stringMatching(message) });
  });
});

describe("a model's thoughts", () => {
  it.each([
    "Keep it short.\n</think>\n\nTea",
    "Keep it short.</think>Tea",
    'I will say "Tea"</think>Tea',
    "<thought>Keep it short.</thought>Tea",
    "[THINK]Keep it short.[/THINK]Tea",
    "◁think▷Keep it short.◁/think▷\nTea",
    "<|channel|>analysis<|message|>Short.<|end|><|start|>assistant<|channel|>final<|message|>Tea",
  ])("are left out of %j", async (answer) => expect((await call(says(answer))).result).toEqual({ text: "Tea" }));

  it("are left out before JSON, and a tag inside JSON stays", async () => {
    const json_schema = { type: "object" };
    expect((await call(says('Hm, {"n": 2}?\n</think>\n{"n": 1}'), { json_schema })).result).toEqual({ n: 1 });
    expect((await call(says('{"tag": "a</think>b"}'), { json_schema })).result).toEqual({ tag: "a</think>b" });
  });

  it.each([
    ["Hi", "It ends with `</think>`."],
    ["Hi", "Thoughts go between <think> and\n</think>\n."],
    ["What is </think> for?", "The tag </think>, at the end."],
    ["Reason in <thinking> tags", "<thinking>\nHm.\n</thinking>\nTea"],
  ])("are not seen in the answer to %j: %j", async (user_prompt, text) => {
    expect((await call(says(text), { user_prompt })).result).toEqual({ text });
  });
});

describe("a fallback", () => {
  const payload = { json_schema: closed, fallback: { result: { n: 0 }, after_attempts: 2 } };
  const inAttempt = (attempt, log = () => {}) => ({ context: { attempt, log } });

  it.each([
    ["llm_invalid_answer", says("Sure!")],
    ["llm_truncated", stream(delta({ content: '{"n' }), finish("length"))],
    ["llm_filtered", stream(finish("content_filter"))],
  ])("takes the place of %s at the last attempt, and is logged", async (code, reply) => {
    expect((await call(reply, payload, inAttempt(1))).error).toMatchObject({ code, retryable: true });
    const lines = [];
    expect(
      (
        await call(
          reply,
          payload,
          inAttempt(2, (line) => lines.push(line)),
        )
      ).result,
    ).toEqual({ n: 0 });
    expect(lines).toEqual([expect.stringMatching(/^The answer was not used. Model "m"/)]);
  });

  it("does not hide a wrong key", async () => {
    const { error } = await call(json({ error: "Wrong key" }, 401), payload, inAttempt(2));
    expect(error.code).toBe("llm_unauthorized");
  });
});

it.each([
  ["llamacpp", {}, 0.2],
  ["llamacpp", { extra_body: { temperature: 0.6 } }, 0.6],
  ["moonshot", {}, undefined],
])("sends local_temperature to %s with %j as %s", async (provider, model, temperature) => {
  const { sent } = await call(says("a"), { local_temperature: 0.2 }, on(provider, model));
  expect(sent.temperature).toBe(temperature);
});
