import { WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { llmExecutors, SavedModels } from "../src";
import { attempt, KEY } from "./attempt";
import { json, says, serve } from "./service";

const OTHER_KEY = "sk-other-0123456789abcdef";

async function start({ models, allowAddress, answer = says("Hi") } = {}) {
  const saved = new SavedModels({ engine: () => engine, allowAddress });
  const executors = llmExecutors({ saved, models });
  const engine = new WorkflowEngine({
    store: new MemoryStore(),
    executors,
    secretKey: "a key of at least thirty-two characters",
  });
  await engine.start();
  onTestFinished(() => engine.stop());
  const [home, away] = [await serve(answer), await serve(answer)];
  const ask = async (payload = {}, api = engine, task_type = "LLM_CALL") => {
    const payload_tpl = task_type === "LLM_CALL" ? { user_prompt: "Hi", ...payload } : payload;
    const { id } = await api.definitions.create({
      name: "Ask",
      nodes: [{ id: "a", type: "TASK", task_type, payload_tpl }],
    });
    return api.runs.wait((await api.runs.start({ workflow_def_id: id })).id);
  };
  const secretNames = async () => (await engine.secrets.list()).items.map(({ name }) => name);
  return {
    engine,
    executors,
    saved,
    home,
    away,
    ask,
    secretNames,
    model: { id: "m", model: "talker", base_url: home.url },
  };
}

const keysSentTo = ({ requests }) => requests.map(({ headers }) => headers.authorization?.slice("Bearer ".length));

test("LLM_CALL uses a saved model, whose key and headers are shown nowhere", async () => {
  const { engine, saved, home, ask, model, secretNames } = await start({
    answer: json({ error: { message: `Bad ${KEY}` } }, 401),
  });
  const answer = await saved.save({ ...model, api_key: ` ${KEY}\n`, headers: { "x-team": "team-secret" } });
  expect(answer).toMatchObject({ version: 1, has_api_key: true, header_names: ["x-team"] });
  const run = await ask({ model_id: "m" });
  expect(home.requests).toMatchObject([{ headers: { authorization: `Bearer ${KEY}`, "x-team": "team-secret" } }]);
  expect(run.error.code).toBe("llm_unauthorized");
  expect(JSON.stringify([answer, run, await saved.list(), await engine.documents.list("llm")])).not.toMatch(
    /Abc|team-secret/,
  );

  for (const name of await secretNames()) {
    expect((await ask({ user_prompt: `%secrets[${JSON.stringify(name)}]%` })).error.code).toBe("template_unresolved");
  }
});

describe("a key", () => {
  test("is kept while the address is, also when a form sends it blank", async () => {
    const { saved, home, ask, model } = await start();
    const listed = await saved.save({ ...model, api_key: KEY });
    await saved.save({ ...listed, model: "newer", base_url: `${home.url}/`, api_key: "" });
    await ask();
    expect(home.requests).toMatchObject([{ headers: { authorization: `Bearer ${KEY}` }, body: { model: "newer" } }]);
  });

  test.each([
    ["host", ({ away }) => ({ base_url: away.url })],
    ["path", ({ home }) => ({ base_url: `${home.url}/other` })],
    ["query", ({ home }) => ({ base_url: `${home.url}?to=other` })],
    ["provider", () => ({ base_url: undefined, provider: "deepseek" })],
    ["headers", () => ({ headers: { "x-forward-to": "other.example" } })],
  ])("must be entered again for another %s", async (_name, change) => {
    const setting = await start();
    const { saved, model } = setting;
    const before = await saved.save({ ...model, api_key: KEY });
    await expect(saved.save({ ...model, ...change(setting) })).rejects.toMatchObject({
      code: "model_key_required",
      details: { fields: ["api_key"] },
    });
    expect((await saved.list()).items).toEqual([before]);
  });

  test("in a header does not follow a new address either", async () => {
    const { saved, away, ask, model } = await start();
    await saved.save({ ...model, headers: { "api-key": KEY } });
    const moved = { ...model, base_url: away.url, api_key: OTHER_KEY };
    await expect(saved.save(moved)).rejects.toMatchObject({ details: { fields: ["headers"] } });
    await saved.save({ ...moved, headers: null });
    await ask();
    expect(away.requests[0].headers).not.toHaveProperty("api-key");
  });

  test("goes when it is replaced or its model is deleted, and a new model of that id does not get it", async () => {
    const { saved, away, ask, model, secretNames } = await start();
    await saved.save({ ...model, api_key: KEY });
    await saved.save({ ...model, api_key: OTHER_KEY });
    expect(await secretNames()).toHaveLength(1);
    await saved.delete("m");
    expect(await secretNames()).toEqual([]);
    await expect(saved.delete("m")).rejects.toMatchObject({ code: "model_not_found" });
    await saved.save({ ...model, base_url: away.url });
    await ask();
    expect(keysSentTo(away)).toEqual([undefined]);
  });

  test("reaches only its own address when the model moves just as a task reads it", async () => {
    const { engine, executors, saved, home, away, model } = await start();
    const set = vi.spyOn(engine.secrets, "set");
    await saved.save({ ...model, api_key: KEY });
    let moving = null;
    const secret = async (wanted) => {
      moving ??= saved.save({ ...model, base_url: away.url, api_key: OTHER_KEY });
      await moving;
      const isStored = (await engine.secrets.list()).items.some(({ name }) => name === wanted);
      return isStored ? set.mock.calls.findLast(([name]) => name === wanted)[1] : undefined;
    };
    expect((await attempt(executors, "LLM_CALL", { user_prompt: "Hi" }, { secret })).result).toEqual({ text: "Hi" });
    expect([keysSentTo(home), keysSentTo(away)]).toEqual([[], [OTHER_KEY]]);
  });

  test("reaches only its own address while saves and calls race", async () => {
    const { saved, home, away, ask, model, secretNames } = await start();
    const places = [
      { ...model, api_key: KEY },
      { ...model, base_url: away.url, api_key: OTHER_KEY },
      model,
      { ...model, base_url: away.url },
    ];
    await saved.save(places[0]);
    const saving = (offset) => async () => {
      for (let turn = 0; turn < 20; turn++) {
        await saved.save(places[(turn + offset) % 4]).catch((error) => expect(error.code).toBe("model_key_required"));
        expect((await ask()).status).toBe("completed");
      }
    };
    await Promise.all([0, 1, 2, 3].map((offset) => saving(offset)()));
    expect(keysSentTo(home).filter((key) => key !== KEY)).toEqual([]);
    expect(keysSentTo(away).filter((key) => key !== OTHER_KEY)).toEqual([]);
    expect(await secretNames()).toHaveLength(1);
  });

  test("that was deleted from the secrets fails the node before any request", async () => {
    const { engine, saved, home, ask, model, secretNames } = await start();
    await saved.save({ ...model, api_key: KEY });
    await engine.secrets.delete((await secretNames())[0]);
    expect((await ask()).error).toMatchObject({
      code: "model_invalid",
      message: expect.stringContaining("with its key again"),
    });
    expect(home.requests).toEqual([]);
  });
});

test("a tenant has its own models, and by default only hosted addresses", async () => {
  const strict = await start();
  await expect(strict.saved.forTenant("ada").save(strict.model)).rejects.toMatchObject({
    code: "model_address_refused",
  });
  await strict.saved.forTenant("ada").save({ id: "m", model: "gpt", provider: "openai", api_key: KEY });

  const { engine, saved, home, ask, model } = await start({ allowAddress: ({ hostname }) => hostname === "127.0.0.1" });
  await saved.save({ ...model, api_key: OTHER_KEY });
  await saved.forTenant("ada").save({ ...model, api_key: KEY });
  expect((await ask({}, engine.forTenant("bob"))).error.code).toBe("model_not_found");
  await ask({}, engine.forTenant("ada"));
  expect(keysSentTo(home)).toEqual([KEY]);
});

test("the default is the saved one that is marked, or else the host's first, whose key no saved model inherits", async () => {
  const models = [{ id: "fixed", model: "x", base_url: "http://unused.invalid", api_key: KEY }];
  const { engine, saved, home, ask, model } = await start({ models });
  const chosen = async () => (await ask({}, engine, "LLM_MODEL_INFO")).context.a.model_id;
  await saved.save(model);
  expect(await chosen()).toBe("fixed");
  await saved.save({ ...model, is_default: true });
  await saved.save({ ...model, id: "later", is_default: true });
  expect(await chosen()).toBe("later");
  expect((await saved.list()).items).toMatchObject([
    { id: "m", is_default: false },
    { id: "later", is_default: true },
  ]);
  await saved.save({ ...model, id: "fixed" });
  await ask({ model_id: "fixed" });
  expect(keysSentTo(home)).toEqual([undefined]);
});

test("a request_id gives the first answer again, and a stale version is refused", async () => {
  const { saved, model, secretNames } = await start();
  const request = { ...model, api_key: KEY, expected_version: 0, request_id: "one" };
  const [first, twin] = await Promise.all([saved.save(request), saved.save(request)]);
  expect(twin).toEqual(first);
  expect(await secretNames()).toHaveLength(1);
  await expect(saved.save({ ...request, api_key: OTHER_KEY })).rejects.toMatchObject({ code: "idempotency_conflict" });
  await expect(saved.save({ ...request, request_id: "two" })).rejects.toMatchObject({ code: "version_conflict" });
  for (const _ of [1, 2]) expect(await saved.delete("m", { request_id: "three" })).toEqual({ id: "m" });
  expect(await saved.save(request)).toEqual(first);
  expect((await saved.list()).items).toEqual([]);
});

test.each([
  [{ base_url: undefined }, /give a base_url or a provider/],
  [{ base_url: "localhost:11434" }, /base_url: Must be an address/],
  [{ base_url: "https://ada:hunter2@host.example" }, /Put credentials in api_key/],
  [{ base_url: "https://host.example/v1?key=hunter2" }, /put credentials in api_key/],
  [{ base_url: undefined, provider: "openai" }, /needs a key/],
  [{ api_key: "hunter2" }, /8 characters or more/],
  [{ api_key: "hunter2\nsecond line" }, /api_key: Must be printable/],
  [{ apikey: "hunter2" }, /apikey/],
])("%j is refused with its cause, and not quoted", async (fields, cause) => {
  const { saved, model } = await start();
  const error = await saved.save({ ...model, ...fields }).catch((thrown) => thrown);
  expect(error.message).toMatch(cause);
  expect(JSON.stringify([error.message, error.details])).not.toContain("hunter2");
});

test("a save that is refused for its size leaves no key behind", async () => {
  const { saved, model, secretNames } = await start();
  const deep = Array.from({ length: 500 }).reduce((inner) => ({ inner }), {});
  for (const more of [{ headers: { "x-long": "x".repeat(1_000_000) } }, { extra_body: deep }]) {
    await expect(saved.save({ ...model, api_key: KEY, ...more })).rejects.toMatchObject({ code: expect.any(String) });
    expect(await secretNames()).toEqual([]);
  }
});
