import { basename } from "node:path";
import { expect, it } from "vitest";
import { workspace } from "../../test/workspace";
import { subtitlesBeside } from "./subtitles-beside";

const { write, path } = workspace();

it("finds a video's own subtitle files, with the languages that their names give", async () => {
  const own = {
    "My.Talk.SRT": undefined,
    "my.talk.chs&eng.ass": "zh",
    "my.talk.en-US.sdh.vtt": "en",
    "my.talk.french.srt": "fr",
    "my.talk.mp4.srt": undefined,
    "my.talk.zh-Hant.srt": "zh",
  };
  const others = [
    "my.talk.part2.srt",
    "my.talk.old.srt",
    "my.talk.en.forced.srt",
    "my.talk 2.srt",
    "my.srt",
    "my.talk.txt",
  ];
  for (const name of [...Object.keys(own), ...others]) await write(name, "");
  const found = await subtitlesBeside(path("my.talk.mp4"));
  expect(found.map(({ path, language }) => [basename(path), language])).toEqual(Object.entries(own));
});
