import { readdir, readFile, symlink, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { call, KEY, tempFolder } from "../../test/attempt";
import { draws, json, PNG, says, serve } from "../../test/service";
import { llmExecutors } from "../llm-executors";

const JPEG = Buffer.from("ffd8ffe000104a46494600010100000100010000ffd9", "hex");
const WEBP = Buffer.from("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==", "base64");
const GIF = Buffer.from("R0lGODlhAQABAAAAACw=", "base64");
const dataUrl = (type, content) => `data:image/${type};base64,${content.toString("base64")}`;

let root = "";
beforeEach(async () => {
  root = await tempFolder();
});

describe("IMAGE_GENERATE", () => {
  const draw = (answer, payload = {}, { model, ...options } = {}) =>
    call(
      answer,
      { prompt: "A cat", ...payload },
      { type: "IMAGE_GENERATE", roots: [root], model: { kind: "image", ...model }, ...options },
    );

  it("takes a secret in the prompt, and none in a file's name", () => {
    const { validate } = llmExecutors({ models: async () => [], roots: [root] })[1];
    expect(validate({ prompt: "%secrets.key%", output_path: "%secrets.key%.png" })).toMatchObject([
      { code: "secret_not_allowed", path: ["output_path"] },
    ]);
  });

  it("saves the image, and records its usage", async () => {
    const reply = json({
      data: [{ b64_json: PNG.toString("base64") }],
      usage: { input_tokens: 3, output_tokens: 272 },
    });
    const payload = { size: "1024x1024", extra_body: { background: "opaque" } };
    const { result, requests, sent, usage } = await draw(reply, payload, { model: { model: "gpt-image-1" } });
    expect(requests[0].url).toBe("/v1/images/generations");
    expect(sent).toEqual({ model: "gpt-image-1", prompt: "A cat", size: "1024x1024", background: "opaque" });
    expect(result).toEqual({
      image: { path: expect.stringMatching(/images.\w+\.png$/), mime_type: "image/png", bytes: PNG.length },
    });
    expect(await readFile(result.image.path)).toEqual(PNG);
    expect(usage).toEqual({ images: 1, input_tokens: 3, output_tokens: 272 });
  });

  it("names the file by its content and its task", async () => {
    const paths = [];
    for (const idempotencyKey of ["a", "a", "b"]) {
      paths.push((await draw(draws(JPEG), {}, { context: { idempotencyKey } })).result.image.path);
    }
    expect(paths[0]).toMatch(/\.jpg$/);
    expect(paths.map((path) => path === paths[0])).toEqual([true, true, false]);
  });

  it("asks DALL·E for the bytes, and fetches a link without the key", async () => {
    const files = await serve({ headers: {}, body: PNG });
    const reply = json({ data: [{ url: `${files.url}/a.png`, revised_prompt: "A grey cat" }] });
    const model = { model: "dall-e-3", headers: { "api-key": KEY } };
    const { result, sent } = await draw(reply, { output_path: "猫 100%.png" }, { model });
    expect(sent.response_format).toBe("b64_json");
    expect(result).toMatchObject({ image: { path: join(root, "猫 100%.png") }, revised_prompt: "A grey cat" });
    expect(await readFile(result.image.path)).toEqual(PNG);
    expect(JSON.stringify(files.requests[0].headers)).not.toContain(KEY);
  });

  it.each([
    [{ output_path: "../a.png" }, {}, "path_outside_roots"],
    [{ output_path: "mine.png" }, {}, "output_exists"],
    [{ extra_body: { n: 10 } }, {}, "payload_invalid"],
    [{}, { roots: undefined }, "roots_missing"],
    [{}, { model: { kind: "chat" } }, "model_not_found"],
  ])("pays for nothing with %j and %j", async (payload, options, code) => {
    await writeFile(join(root, "mine.png"), "mine");
    const { error, requests } = await draw(draws(), payload, options);
    expect([error.code, requests]).toEqual([code, []]);
  });

  it.each([
    [json({ error: { code: "moderation_blocked", message: "No" } }, 400), "llm_filtered"],
    [json({ error: { code: "billing_hard_limit_reached", message: "No" } }, 400), "llm_quota_exceeded"],
    [json({ error: { code: 429, message: "Slow down" } }), "llm_rate_limited"],
    [json({ data: [] }), "llm_empty"],
    [json({ data: [{ url: "file:///a.png" }] }), "llm_bad_response"],
    [draws(Buffer.from("<html>")), "llm_invalid_answer"],
  ])("saves nothing in case %#", async (reply, code) => {
    expect((await draw(reply)).error.code).toBe(code);
    expect(await readdir(root)).toEqual([]);
  });
});

describe("LLM_CALL's images", () => {
  const show = (payload, options = {}) =>
    call(says("A cat"), payload, { roots: [root], model: { capabilities: ["VISION"] }, ...options });
  const part = (url) => ({ type: "image_url", image_url: { url } });

  it("go as base64, typed by their content", async () => {
    await writeFile(join(root, "a.jpg"), PNG);
    await writeFile(join(root, "b"), WEBP);
    const { sent } = await show({ images: ["a.jpg", { path: join(root, "b"), bytes: 1 }, dataUrl("png", GIF)] });
    const images = [dataUrl("png", PNG), dataUrl("webp", WEBP), dataUrl("gif", GIF)].map(part);
    expect(sent.messages).toEqual([{ role: "user", content: [{ type: "text", text: "Hi" }, ...images] }]);
  });

  it("may be one image with no prompt", async () => {
    const { sent } = await show({ user_prompt: null, images: dataUrl("jpeg", JPEG) }, { roots: undefined });
    expect(sent.messages).toEqual([{ role: "user", content: [part(dataUrl("jpeg", JPEG))] }]);
  });

  it.each([
    ["missing.png", "file_not_found"],
    ["link.png", "path_outside_roots"],
    ["notes.png", "image_invalid"],
    ["huge.png", "limit_exceeded"],
    ["http://unused.invalid/a.png", "image_invalid"],
    ["data:image/png;base64,AAAA", "image_invalid"],
  ])("refuse %s, in images and in messages", async (source, code) => {
    const outside = join(await tempFolder(), "a.png");
    await writeFile(outside, PNG);
    await symlink(outside, join(root, "link.png"));
    await writeFile(join(root, "notes.png"), "private");
    await writeFile(join(root, "huge.png"), PNG);
    await truncate(join(root, "huge.png"), 21 * 2 ** 20);
    for (const payload of [{ images: source }, { messages: [{ role: "user", content: [part(source)] }] }]) {
      const { error, requests } = await show(payload);
      expect([error.code, requests]).toEqual([code, []]);
    }
  });
});
