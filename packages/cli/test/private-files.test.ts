import { copyFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { sample, serve, task, user } from "./command";

const writing = (output_path) => ["MERGE_TRANSCRIPTION", { chunks: [], output_path, overwrite: true }];

/** Runs the tasks side by side, and gives each one's error code or its status. */
async function outcomes({ write, json }, tasks, args, options) {
  const nodes = tasks.map(([type, payload], index) => task(`n${index}`, type, payload));
  const run = await json(["run", write("a.json", { name: "Tries", nodes }), ...args], options);
  return nodes.map(({ id }) => run.nodes.find((node) => node.node_def_id === id)).map((n) => n.error?.code ?? n.status);
}

it("keeps its own files from every pack when it runs in a folder that holds them", async () => {
  const me = user();
  await me.fredica(["runs", "list"]);
  const key = join(me.data, "encryption.key");
  const before = readFileSync(key, "utf8");
  symlinkSync(key, join(me.home, "link.srt"));
  const { url } = await serve((_, response) => response.end());
  const env = { FREDICA_MODEL: "model", FREDICA_MODEL_URL: url, FREDICA_MODEL_CAPABILITIES: "VISION" };
  const refused = [
    ...["data/encryption.key", "data/fredica.db", "data/fredica.db-wal", "link.srt", "fredica.config.js"].map(writing),
    ["EXTRACT_SUBTITLES", { input_path: "link.srt" }],
    ["LLM_CALL", { user_prompt: "Read it", images: ["data/encryption.key"] }],
  ];
  const allowed = ["data/output/a.srt", "data/uploads/a.srt", "a.srt"].map(writing);
  expect(await outcomes(me, [...refused, ...allowed], ["--allow-path", key], { folder: me.home, env })).toEqual([
    ...refused.map(() => "path_private"),
    ...allowed.map(() => "completed"),
  ]);
  expect(readFileSync(key, "utf8")).toBe(before);
});

it("does so wherever the database, the key and the config file have been put", async () => {
  const me = user();
  writeFileSync(join(me.cwd, "my.key"), "k".repeat(32), { mode: 0o600 });
  me.write("setup.mjs", "export default {};");
  const usual = process.platform === "darwin" ? "Library/Application Support/fredica" : ".local/share/fredica";
  const tasks = ["state.sqlite", "my.key", "setup.mjs", `../${usual}/encryption.key`].map(writing);
  const args = ["--database", "state.sqlite", "--config", "setup.mjs", "--allow-path", me.home];
  const env = { FREDICA_ENCRYPTION_KEY_FILE: "my.key" };
  expect(await outcomes(me, tasks, args, { env })).toEqual(tasks.map(() => "path_private"));
});

it("gives no video's folder a name that the database needs", async () => {
  const me = user();
  copyFileSync(sample, join(me.home, "talk.mkv"));
  const inputs = ["source=talk.mkv", "output_dir=data", "title=fredica.db-journal"].flatMap((input) => ["-i", input]);
  await me.run(["sys_video_pipeline", "--to", "plan", ...inputs], { folder: me.home });
  expect(readdirSync(me.data).filter((name) => name.includes("journal"))).toEqual(["fredica.db-journal (2)"]);
});
