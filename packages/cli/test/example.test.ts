import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { repository, sample, user } from "./command";

function runExample({ run }, video, folder = "out") {
  return run([join(repository, "examples/video.yaml"), "-i", `video=${video}`, "-i", `folder=${folder}`]);
}

function codecsOf(file) {
  const args = ["-v", "error", "-show_entries", "stream=codec_name", "-of", "csv=p=0", file];
  return execFileSync("ffprobe", args, { encoding: "utf8" }).match(/\w+/g);
}

it("makes an MP4 and an SRT file of a video with an awkward name, twice", async () => {
  const me = user();
  const name = `-我的 "film" %inputs.video% $(x) 50%d.mkv`;
  copyFileSync(sample, join(me.cwd, name));
  const first = await runExample(me, name);
  const { video, subtitles } = parse(first.stdout);
  expect(codecsOf(video)).toEqual(["h264", "aac"]);
  expect(readFileSync(subtitles, "utf8")).toContain("Now try one of your own.");
  expect(await runExample(me, name)).toMatchObject({ code: 0, stdout: first.stdout });

  const before = readFileSync(video);
  const withoutSubtitles = await runExample(me, video, "other");
  expect(parse(withoutSubtitles.stdout)).toEqual({ video: join(me.data, "output/other/video.mp4"), subtitles: null });
  expect(await runExample(me, video)).toMatchObject({ code: 1, stderr: expect.stringContaining("own input") });
  expect(readFileSync(video).equals(before)).toBe(true);
});
