import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { root } from "../../scripts/setup/workspace.mjs";
import { scratchFolder } from "../engine/support/harness";

test("a fork runs the plugin in its slot, on a host with no model", { timeout: 180_000 }, async () => {
  const data = scratchFolder();
  const subtitles = join(data, "talk.srt");
  writeFileSync(subtitles, "1\n00:00:00,000 --> 00:00:02,000\nWater and flour make bread. Bread is flour. Bread!\n");
  const fredica = (...args) =>
    promisify(execFile)(process.execPath, [join(root, "packages/cli/bin/fredica.js"), ...args], {
      cwd: join(root, "examples/own-analysis"),
      env: { PATH: process.env.PATH, FREDICA_DATA_DIR: data },
    });

  await fredica("workflows", "fork", "sys_video_pipeline", "--id", "mine", "--slot", "ai_analysis=analysis.yaml");
  const { stdout } = await fredica(
    "run",
    "mine",
    "--json",
    "-i",
    "source=../sample.mkv",
    "-i",
    `subtitle_path=${subtitles}`,
  );

  const { context, output } = JSON.parse(stdout);
  expect(context.ai_analysis.topics).toEqual(["bread", "flour", "water"]);
  expect(readFileSync(output.files.summary, "utf8")).toContain("It is about bread, flour, water.");
});
