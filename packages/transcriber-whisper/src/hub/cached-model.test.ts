import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it, onTestFinished, vi } from "vitest";
import { CachedModel } from "./cached-model";

vi.stubEnv("no_proxy", "*");
afterAll(() => void vi.unstubAllEnvs());

const WEIGHTS = Buffer.from(Uint32Array.from({ length: 500_000 }, (_, index) => index).buffer);
const MODEL = {
  repository: "owner/model",
  revision: "abc",
  files: [{ name: "weights", bytes: WEIGHTS.length, sha256: createHash("sha256").update(WEIGHTS).digest("hex") }],
};

/** Sends what is asked for, or only so many bytes of it before it hangs up. */
function send(request, response, { limit = Infinity, body = WEIGHTS } = {}) {
  const start = Number(request.headers.range?.match(/\d+/)[0] ?? 0);
  response.writeHead(start > 0 ? 206 : 200, { "content-length": body.length - start });
  if (start + limit >= body.length) response.end(body.subarray(start));
  else response.write(body.subarray(start, start + limit), () => setTimeout(() => response.destroy(), 100));
}

async function hub(answer, env = {}) {
  const requests = [];
  const server = createServer((request, response) => answer(request, response, requests.push(request)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const home = mkdtempSync(join(tmpdir(), "fredica-hub-"));
  const close = () => void server.close().closeAllConnections();
  onTestFinished(() => {
    close();
    rmSync(home, { recursive: true });
  });
  const settings = { HF_ENDPOINT: `http://127.0.0.1:${server.address().port}/mirror/`, HF_HOME: home, ...env };
  const model = new CachedModel(MODEL, settings);
  const isWhole = () => readFileSync(join(home, "hub/models--owner--model/snapshots/abc/weights")).equals(WEIGHTS);
  return { model, another: new CachedModel(MODEL, settings), requests, close, home, isWhole };
}

it("downloads the pinned revision from HF_ENDPOINT through a redirect, with progress, and only once", async () => {
  const { model, requests, isWhole } = await hub((request, response, count) =>
    count === 1 ? response.writeHead(302, { location: "/storage" }).end() : send(request, response),
  );
  const onProgress = vi.fn();
  await model.download({ onProgress });
  await model.download({});
  expect(requests.map(({ url }) => url)).toEqual(["/mirror/owner/model/resolve/abc/weights", "/storage"]);
  expect([onProgress.mock.calls[0], onProgress.mock.lastCall]).toEqual([
    [0, "Downloading owner/model, 0 of 2 MB"],
    [1, "Downloading owner/model, 2 of 2 MB"],
  ]);
  expect([isWhole(), readdirSync(model.folder)]).toEqual([true, ["weights"]]);
});

it("goes on from where it was cut off, however often", async () => {
  const { model, requests, isWhole } = await hub((request, response) => send(request, response, { limit: 400_000 }));
  await model.download({});
  expect([isWhole(), requests.length >= 5]).toEqual([true, true]);
});

it("starts again where a server ignores ranges", async () => {
  const { model, isWhole } = await hub((request, response, count) =>
    count === 1 ? send(request, response, { limit: 500_000 }) : response.end(WEIGHTS),
  );
  await model.download({});
  expect(isWhole()).toBe(true);
});

it("stops on cancel, and a later download keeps what had come", async () => {
  const { model, another, requests, isWhole } = await hub((request, response, count) =>
    count === 1 ? response.write(WEIGHTS.subarray(0, 500_000)) : send(request, response),
  );
  const cancel = new AbortController();
  const onProgress = (fraction) => fraction > 0.1 && cancel.abort(new Error("cancelled"));
  await expect(model.download({ signal: cancel.signal, onProgress })).rejects.toThrow("cancelled");
  const { size } = statSync(join(model.folder, "weights.part"));
  expect(await model.missingFiles()).toHaveLength(1);
  await another.download({});
  expect([isWhole(), requests[1].headers.range]).toEqual([true, `bytes=${size}-`]);
});

it("lets two processes download at once", async () => {
  const { model, another, isWhole } = await hub((request, response) => send(request, response, { limit: 700_000 }));
  await Promise.all([model.download({}), another.download({})]);
  expect(isWhole()).toBe(true);
});

it("keeps nothing whose checksum is wrong", async () => {
  const spoilt = Buffer.from(WEIGHTS).fill(7, 1000, 1001);
  const { model, isWhole } = await hub((request, response, count) =>
    send(request, response, count === 1 ? { body: spoilt } : {}),
  );
  await expect(model.download({})).rejects.toThrow("checksum is wrong");
  expect(readdirSync(model.folder)).toEqual([]);
  await model.download({});
  expect(isWhole()).toBe(true);
});

it.each([
  ["HTTP 403", (response) => response.writeHead(403).end()],
  ["a web page", (response) => response.setHeader("content-type", "text/html").end("<h1>Sign in</h1>")],
  ["larger than it should be", (response) => response.end(Buffer.concat([WEIGHTS, WEIGHTS]).fill(1))],
  ["ended early", (response) => response.end()],
])("explains an answer: %s", async (reason, answer) => {
  const { model } = await hub((_, response) => answer(response));
  await expect(model.download({})).rejects.toThrow(reason);
  expect(await model.missingFiles()).toHaveLength(1);
});

it("says how to get the model when there is no network", async () => {
  const { model } = await hub((request) => request.socket.destroy());
  const error = await model.download({}).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "speech_model_unavailable", retryable: false });
  expect(error.message).toMatch(/owner\/model \(2 MB\) is not on this machine.*127\.0\.0\.1.*HF_ENDPOINT/);
  expect(error.message).toContain(model.folder);
});

it.each([
  [{ HF_HUB_OFFLINE: "1" }, "HF_HUB_OFFLINE forbids"],
  [{ HF_ENDPOINT: "mirror" }, "HF_ENDPOINT is not an http(s) URL"],
])("asks no server with %j", async (env, message) => {
  const { model, requests } = await hub(send, env);
  await expect(model.download({})).rejects.toThrow(message);
  expect(requests).toEqual([]);
});

it("tells a cache that cannot be written from a network that is down", async () => {
  const { model, home } = await hub(send);
  writeFileSync(join(home, "hub"), "");
  await expect(model.download({})).rejects.toThrow(/cannot be saved.*HF_HUB_CACHE/);
});
