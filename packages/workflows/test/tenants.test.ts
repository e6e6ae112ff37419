import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { WorkflowEngine } from "@fredica/core";
import { llmExecutors } from "@fredica/executors-llm";
import { mediaExecutors } from "@fredica/executors-media";
import { MemoryStore } from "@fredica/store-memory";
import { expect, it, onTestFinished } from "vitest";
import { tempFolder } from "../../executors-llm/test/attempt";
import { draws, PNG, serve } from "../../executors-llm/test/service";
import { exec } from "../../executors-media/test/workspace";
import { systemDefinitions, videoPipeline, workflowExecutors } from "../src";

/** A host whose tenants "a" and "b" each have a subtitle file. */
async function host(models = []) {
  const root = await tempFolder();
  const roots = [root];
  const executors = [...mediaExecutors({ roots }), ...llmExecutors({ roots, models }), ...workflowExecutors({ roots })];
  const paths = { output: join(root, "output") };
  const engine = new WorkflowEngine({ store: new MemoryStore(), executors, systemDefinitions, paths });
  await engine.start();
  onTestFinished(() => engine.stop());
  const folderOf = (tenant) => join(root, "tenants", tenant);
  for (const tenant of ["a", "b"]) {
    await mkdir(folderOf(tenant), { recursive: true });
    await writeFile(join(folderOf(tenant), "in.srt"), `1\n00:00:00,100 --> 00:00:00,900\nprivate to ${tenant}\n`);
  }
  const run = async (tenant, workflow_def_id, inputs) => {
    const { runs } = engine.forTenant(tenant);
    return runs.wait((await runs.start({ workflow_def_id, inputs })).id);
  };
  const task = async (tenant, task_type, payload_tpl) => {
    const nodes = [{ id: "n", type: "TASK", task_type, payload_tpl }];
    const { context, error } = await run(
      tenant,
      (await engine.forTenant(tenant).definitions.create({ name: "w", nodes })).id,
    );
    return context.n ?? error.code;
  };
  return { root, folderOf, run, task };
}

it("keeps one tenant from reading or replacing another's media files", async () => {
  const { task } = await host();
  const { srt_path } = await task("a", "EXTRACT_SUBTITLES", { input_path: "in.srt", output_path: "out.srt" });
  expect(await task("b", "EXTRACT_SUBTITLES", { input_path: "out.srt" })).toBe("file_not_found");
  expect(await task("b", "EXTRACT_SUBTITLES", { input_path: srt_path })).toBe("path_outside_roots");
  expect((await task("b", "EXTRACT_SUBTITLES", { input_path: "in.srt", output_path: "out.srt" })).text).toBe(
    "private to b",
  );
  expect(await readFile(srt_path, "utf8")).toContain("private to a");
});

it("does the same for images", async () => {
  const { url: base_url } = await serve(draws(PNG));
  const { task, folderOf } = await host([
    { id: "draw", model: "draw", kind: "image", base_url },
    { id: "see", model: "see", capabilities: ["VISION"], base_url },
  ]);
  const { image } = await task("a", "IMAGE_GENERATE", { prompt: "A cat", output_path: "cat.png" });
  expect(image.path).toBe(join(folderOf("a"), "cat.png"));
  expect(await task("b", "LLM_CALL", { user_prompt: "What is it?", images: [image.path] })).toBe("path_outside_roots");
});

it("has the pipeline write to the tenant's own part of the host's output folder", async () => {
  const { root, folderOf, run } = await host();
  await exec("ffmpeg", [
    "-v",
    "error",
    "-f",
    "lavfi",
    "-i",
    "testsrc2=size=160x120:rate=10:duration=1",
    join(folderOf("a"), "talk.mkv"),
  ]);
  const { output, error } = await run("a", videoPipeline.id, { source: "talk.mkv", subtitle_path: "in.srt" });
  expect(error).toBeNull();
  expect(output.files.transcript).toBe(join(folderOf("a"), "output", "talk", "transcript.txt"));
  expect(await readdir(root)).toEqual(["tenants"]);
});
