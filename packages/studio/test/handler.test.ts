import { mkdir, mkdtemp, readdir, readFile, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { studioHandler } from "../src/server/handler";

const echo = defineExecutor({ type: "ECHO", effects: "none", run: (payload) => payload });
/** It stands in for the pipeline, and says that the file in its input is the video. */
const pipeline = {
  id: "sys_video_pipeline",
  name: "Pipeline",
  nodes: [{ id: "transcode", type: "TASK", task_type: "ECHO", payload_tpl: { output_path: "%inputs.source%" } }],
};

let data;
let engine;
let handle;

beforeEach(async () => {
  data = await realpath(await mkdtemp(join(tmpdir(), "fredica-studio-")));
  for (const folder of ["output", "app/assets"]) await mkdir(join(data, folder), { recursive: true });
  await writeFile(join(data, "app/index.html"), "the app");
  await writeFile(join(data, "app/assets/main-1.js"), "the script");
  await writeFile(join(data, "output/video.mp4"), "0123456789");
  await writeFile(join(data, "private.txt"), "private");
  engine = new WorkflowEngine({ store: new MemoryStore(), executors: [echo], systemDefinitions: [pipeline] });
  await engine.start();
  handle = studioHandler({ engine, dataFolder: data, maxUploadBytes: 10 }, join(data, "app"));
});

afterEach(async () => {
  await engine.stop();
  await rm(data, { recursive: true });
});

const ask = (path, init) => handle(new Request(`http://localhost${path}`, init));
const upload = (name, body, headers) =>
  ask(`/studio/uploads?${new URLSearchParams({ name })}`, { method: "PUT", body, headers, duplex: "half" });
const uploaded = () => readdir(join(data, "uploads"), { recursive: true }).catch(() => []);
const refusal = async (response) => [response.status, (await response.json()).error];

async function run(source, more = {}) {
  const { id } = await engine.runs.start({ workflow_def_id: pipeline.id, inputs: { source }, ...more });
  return (await engine.runs.wait(id)).id;
}

test("a tenant's studio keeps to that tenant's folders", async () => {
  const ada = engine.forTenant("ada");
  const serve = (more) => studioHandler({ engine: ada, dataFolder: data, ...more }, join(data, "app"));
  const uploadPath = async () => (await (await upload("a.mp4", "ada's")).json()).path;
  const play = async (source) => {
    const { id } = await ada.runs.start({ workflow_def_id: pipeline.id, inputs: { source } });
    return ask(`/studio/videos/${(await ada.runs.wait(id)).id}/video`);
  };
  const hosts = await uploadPath();
  handle = serve();
  expect((await play(join(data, "output/video.mp4"))).status).toBe(404);
  expect((await play(hosts)).status).toBe(404);
  const own = await uploadPath();
  expect(own).toContain(join(data, "tenants/ada/uploads"));
  expect(await (await play(own)).text()).toBe("ada's");
  for (const { id } of (await ada.runs.list()).items) await ask(`/studio/videos/${id}`, { method: "DELETE" });
  expect(await readFile(hosts, "utf8")).toBe("ada's");
  await expect(readFile(own)).rejects.toThrow("ENOENT");

  handle = serve({ roots: [join(data, "uploads"), join(data, "output")] });
  expect(await uploadPath()).toContain(join(data, "uploads/tenants/ada"));
  expect((await play(join(data, "output/tenants/bob/video.mp4"))).status).toBe(403);
});

describe("an upload", () => {
  test.each([
    ["Ted's 天气 100%.MP4", "Ted's 天气 100%.MP4"],
    ["../../up.mp4", "up.mp4"],
    ["Ep1: intro?.mkv", "Ep1 intro.mkv"],
    [".mp4", "video.mp4"],
    [`${"🌍".repeat(200)}.webm`, `${"🌍".repeat(60)}.webm`],
  ])("named %s is kept in a folder of its own", async (name, kept) => {
    const { path } = await (await upload(name, "0123456789")).json();
    expect([dirname(dirname(path)), basename(path)]).toEqual([join(data, "uploads"), kept]);
    expect(await readFile(path, "utf8")).toBe("0123456789");
    expect((await (await upload(name, "another")).json()).path).not.toBe(path);
  });

  test("that is refused or breaks off leaves no file", async () => {
    const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(4)) });
    const broken = new ReadableStream({
      start: (stream) => stream.enqueue(new Uint8Array(4)),
      pull: (stream) => stream.error(new Error("aborted")),
    });
    expect(await refusal(await upload("a.mp4", endless))).toEqual([413, "upload_too_large"]);
    expect(await refusal(await upload("a.mp4", "x", { "content-length": "11" }))).toEqual([413, "upload_too_large"]);
    expect(await refusal(await upload("a.mp4", broken))).toEqual([400, "upload_incomplete"]);
    expect(await refusal(await upload("a.mp4", ""))).toEqual([400, "upload_empty"]);
    expect(await refusal(await upload("page.html", "x"))).toEqual([415, "unsupported_media_type"]);
    expect(await uploaded()).toEqual([]);
  });
});

describe("a run's file", () => {
  test.each([
    [{}, 200, "0123456789", null],
    [{ range: "bytes=2-4" }, 206, "234", "bytes 2-4/10"],
    [{ range: "bytes=7-" }, 206, "789", "bytes 7-9/10"],
    [{ range: "bytes=-2" }, 206, "89", "bytes 8-9/10"],
    [{ range: "bytes=8-99" }, 206, "89", "bytes 8-9/10"],
    [{ range: "bytes=10-" }, 416, "", "bytes */10"],
    [{ range: "bytes=2-4", "if-range": '"older"' }, 200, "0123456789", null],
  ])("is sent as %j asks", async (headers, ...expected) => {
    const response = await ask(`/studio/videos/${await run(join(data, "output/video.mp4"))}/video`, { headers });
    expect([response.status, await response.text(), response.headers.get("content-range")]).toEqual(expected);
  });

  test("is refused if it lies outside the two folders, or is not media", async () => {
    await symlink(join(data, "private.txt"), join(data, "output/link.mp4"));
    await writeFile(join(data, "output/page.html"), "<p>");
    const play = async (path) => refusal(await ask(`/studio/videos/${await run(`${data}/${path}`)}/video`));
    for (const path of ["private.txt", "output/../private.txt", "output/link.mp4"]) {
      expect(await play(path)).toEqual([403, "path_outside_roots"]);
    }
    expect(await play("output/page.html")).toEqual([415, "unsupported_media_type"]);
    expect(await play("output/gone.mp4")).toEqual([404, "file_not_found"]);
  });

  test("goes with its run", async () => {
    const id = await run(join(data, "output/video.mp4"));
    expect((await ask(`/studio/videos/${id}/video`, { method: "HEAD" })).headers.get("content-length")).toBe("10");
    await engine.runs.delete(id);
    expect(await refusal(await ask(`/studio/videos/${id}/video`))).toEqual([404, "run_not_found"]);
  });
});

test("the list has forks' videos too, but no dry run and no run that another replaced", async () => {
  const fork = await engine.definitions.fork(pipeline.id);
  const first = await run("/videos/first.mp4");
  const from_run_id = await run("/videos/forked.mp4");
  await run("/videos/forked.mp4", { workflow_def_id: fork.id, from_run_id, start_node_id: "transcode" });
  await run("/videos/dry.mp4", { dry_run: true });
  const again = await run("/videos/first.mp4", { from_run_id: first, start_node_id: "transcode" });
  const { items, has_more } = await (await ask("/studio/videos")).json();
  expect([items.map(({ title }) => title).sort(), has_more]).toEqual([["first.mp4", "forked.mp4"], false]);
  expect(items.map((video) => video.run.id)).toContain(again);
  expect(await (await ask("/studio/videos?limit=1")).json()).toMatchObject({ items: [{}], has_more: true });
  const titles = async (query) => (await (await ask(`/studio/videos?${query}`)).json()).items.map(({ title }) => title);
  expect(await titles("order=oldest")).toEqual(["first.mp4", "forked.mp4"]);
  expect(await titles("search=MP4+fir")).toEqual(["first.mp4"]);
});

test("two runs that went on from one are the same video", async () => {
  const first = await run("/videos/a.mp4");
  const again = { from_run_id: first, start_node_id: "transcode" };
  const [second, third] = [await run("/videos/a.mp4", again), await run("/videos/a.mp4", again)];
  expect((await (await ask("/studio/videos")).json()).items).toMatchObject([{ id: first, run: { id: third } }]);
  await ask(`/studio/videos/${second}`, { method: "DELETE" });
  expect((await engine.runs.list()).items).toEqual([]);
});

test("any page's address gives the app, under a policy that allows only its own scripts", async () => {
  for (const path of ["/", "/runs/a.b", "/assets/..%2F..%2Fprivate.txt"]) {
    const response = await ask(path);
    expect(await response.text()).toBe("the app");
    expect(response.headers.get("content-security-policy")).toMatch(/^default-src 'self';(?!.*script-src)/);
  }
  const script = await ask("/assets/main-1.js");
  expect([await script.text(), script.headers.get("content-type")]).toEqual([
    "the script",
    "text/javascript; charset=utf-8",
  ]);
  expect((await ask("/assets/main-1.js", { headers: { "if-none-match": script.headers.get("etag") } })).status).toBe(
    304,
  );
  expect((await ask("/assets/older.js")).status).toBe(404);
});

describe("deleting a video", () => {
  const remove = (id) => ask(`/studio/videos/${id}`, { method: "DELETE" });

  test("deletes its earlier runs, and its upload once no other video uses that", async () => {
    const { path } = await (await upload("a.mp4", "x")).json();
    const [first, other] = [await run(path), await run(path)];
    const again = await run(path, { inputs: undefined, from_run_id: first, start_node_id: "transcode" });
    expect((await remove(again)).status).toBe(204);
    expect((await engine.runs.list()).items.map(({ id }) => id)).toEqual([other]);
    expect(await readFile(path, "utf8")).toBe("x");
    await remove(other);
    expect(await uploaded()).toEqual([]);
    expect(await refusal(await remove(other))).toEqual([404, "run_not_found"]);
  });

  test("leaves a source that was not uploaded", async () => {
    await mkdir(join(data, "uploads"));
    await writeFile(join(data, "uploads/mine.mp4"), "mine");
    for (const source of ["private.txt", "output/video.mp4", "uploads/mine.mp4"].map((name) => join(data, name))) {
      expect((await remove(await run(source))).status).toBe(204);
      expect(await readFile(source, "utf8")).not.toBe("");
    }
    expect((await remove(await run("https://example.com/a.mp4"))).status).toBe(204);
  });
});
