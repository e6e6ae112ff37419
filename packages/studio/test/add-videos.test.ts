import { expect, test } from "vitest";
import { additionsOf } from "../src/app/videos/additions";
import { readLinks } from "../src/app/videos/read-links";

test.each([
  ["youtube.com/watch?v=a,b", ["https://youtube.com/watch?v=a,b"]],
  ["www.example.com\r\n\n  BV1xx411c7mD av170001 ", ["https://www.example.com", "BV1xx411c7mD", "av170001"]],
  ["【天气】 https://b23.tv/abc，快来看", ["https://b23.tv/abc"]],
  ["http://a.example/1 http://a.example/2\nhttp://a.example/1", ["http://a.example/1", "http://a.example/2"]],
  ["/videos/my talk.mp4", ["/videos/my talk.mp4"]],
])("%j has its links read", (text, sources) => expect(readLinks(text)).toEqual({ sources, unreadable: undefined }));

test("a line with no link is named", () => expect(readLinks("a.example/1\ntalk.mp4").unreadable).toBe("talk.mp4"));

test("a subtitle file goes with the video of its name, or with a lone one", () => {
  const subtitlesOf = (...names) =>
    additionsOf(
      names.map((name) => new File([], name)),
      [],
    ).map(({ subtitles }) => subtitles?.name);
  expect(subtitlesOf("ep.1.mp4", "ep.2.mp4", "ep.mp4", "EP.2.zh-CN.srt", "ep.1.ass")).toEqual([
    "ep.1.ass",
    "EP.2.zh-CN.srt",
    undefined,
  ]);
  expect(subtitlesOf("a.mp4", "other.vtt")).toEqual(["other.vtt"]);
});
