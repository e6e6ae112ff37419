import { MemoryStore } from "@fredica/store-memory";
import { beforeAll, expect, it } from "vitest";
import { PICTURE, SOUND, SRT, workspace } from "../../executors-media/test/workspace";
import { videoPipeline } from "../src";
import released from "./definitions-0.1.json";
import { startHost } from "./engine";
import { serveModel } from "./model";

// What users made with the first release's workflows must go on with today's executors. Never change that file.

const { root, write, ffmpeg } = workspace();
const model = await serveModel();
const transcriber = { transcribe: async () => ({ segments: [{ start: 0, end: 2, text: "good morning to you all" }] }) };

beforeAll(async () => {
  await write("cues.srt", SRT);
  await ffmpeg(`${PICTURE} ${SOUND} -pix_fmt yuv420p talk.mp4 tone.wav`);
});

/** Does `work` on the released workflows, and gives its result and a host of today on the same store. */
async function afterUpgrade(work, models) {
  const store = new MemoryStore();
  const before = await startHost(root, { transcriber, models, engine: { store, systemDefinitions: released } });
  const made = await work(before);
  await before.engine.stop();
  return { made, ...(await startHost(root, { transcriber, models: model.reset(), engine: { store } })) };
}

it.each([
  ["the speech", "summarize", { source: "talk.mp4" }],
  ["subtitles", "subtitles", { source: "tone.wav", subtitle_path: "cues.srt" }],
])("resumes a run on %s that failed at %s", async (_, failing, inputs) => {
  const models = model.reset((_, { kind }) => (kind === failing ? 402 : null));
  const { made, resume } = await afterUpgrade(({ run }) => run(inputs), models);
  expect(made.status).toBe("failed");
  expect((await resume(made)).output).toMatchObject({
    summary: expect.stringMatching(/^<0-/),
    files: { rewritten_srt: expect.any(String) },
    notes: [],
  });
});

it.each(["talk.mp4", "tone.wav"])("analyses an earlier run's transcript of %s", async (source) => {
  const { made, run } = await afterUpgrade((host) => host.run({ source }));
  const again = await run(undefined, videoPipeline.id, { from_run_id: made.id, start_node_id: "ai_analysis" });
  expect(again.output).toMatchObject({ folder: made.output.folder, summary: "<0-0>" });
  expect(again.output.files.video).toBe(made.output.files.video);
});

it("runs an earlier fork as it is, and after an upgrade", async () => {
  const { made, engine, run } = await afterUpgrade(({ engine }) => engine.definitions.fork(videoPipeline.id));
  const expected = { text_source: "speech", summary: "<0-0>", notes: [] };
  expect((await run({ source: "talk.mp4" }, made.id)).output).toMatchObject(expected);
  const upgraded = await engine.definitions.upgradeFork(made.id, { expected_version: made.version });
  expect(upgraded.nodes).toHaveLength(videoPipeline.nodes.length);
  expect((await run({ source: "talk.mp4" }, made.id)).output).toMatchObject(expected);
});
