import fc from "fast-check";
import { expect, it } from "vitest";
import { SEGMENTS, SRT, workspace } from "../../test/workspace";
import { formatSrt, formatVtt } from "./subtitle-writer";
import { tidySegments } from "./transcript";

const { run, write } = workspace();
async function read(content, name = "a.srt", payload = {}) {
  await write(name, content);
  return (await run("EXTRACT_SUBTITLES", { input_path: name, language: "en", ...payload })).segments;
}
const GBK = Buffer.concat([Buffer.from(SRT.split("你")[0]), Buffer.from("c4e3bac3a3accac0bde7", "hex")]);
const utf32 = (text) => Buffer.from(Uint32Array.from(text, (character) => character.codePointAt(0)).buffer);

it.each([
  ["a byte-order mark and CRLF", `\ufeff${SRT.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${SRT}`, "utf16le")],
  ["CR alone", SRT.replaceAll("\n", "\r")],
  ["no blank lines", SRT.replaceAll("\n\n", "\n")],
  ["every line doubled", SRT.replaceAll("\n", "\n\n")],
  ["no numbers", SRT.replace(/^\d\n/gm, "")],
  ["a title", `My film\n\n${SRT}`],
  ["loose times", SRT.replace("00:00:00,200 --> 00:00:00,900", " 0:0:0.2->00:00.90 X1:40")],
  ["markup", SRT.replace("Hello there", '{\\an8}<font color="red"><i>Hello</i></font>  there')],
  [
    "a Chinese keyboard's marks",
    SRT.replace("00:00:01,000 --> 00:00:01,800", "００：００：０１，０００ ——＞ 00：00：01，800"),
  ],
  ["a translator's spaces", SRT.replace("00:00:01,000 --> 00:00:01,800", "00: 00: 01, 000 -> 00: 00: 01,800")],
  ["an arrow that a word processor made", SRT.replaceAll("-->", "→")],
  ["invisible marks", SRT.replace("\n2\n", "\n\ufeff2\u200f\n\u202b")],
  ["numbers beside the times", SRT.replace(/^(\d)\n/gm, "$1 ")],
  ["text beside the times", SRT.replace(/00\n/g, "00 ")],
  ["names for numbers", SRT.replace(/^\d\n/gm, "cue-$&")],
  ["the next number left at its end", `${SRT}3\n`],
  [
    "what converters leave",
    SRT.replace("Hello there", "<v Bob><c.red><mark id=1>Hello</mark></c>&nbsp;\\h<00:00:00.500>ther&#101;"),
  ],
  ["cues out of order", SRT.split("\n\n").reverse().join("\n\n")],
])("reads an SRT file with %s", async (_, content) => expect(await read(content)).toEqual(SEGMENTS));

it("reads a file that Notepad named *.txt", async () => expect(await read(SRT, "a.srt.txt")).toEqual(SEGMENTS));

it("keeps text that looks like a number or a tag", async () => {
  const segments = [
    "2",
    "List<T> & a < b",
    "3",
    "x --> y",
    "9:00 - 17:30",
    "10.10.10.1 is the router",
    "1:23:45.678 is the record",
  ].map((text, start) => ({
    start,
    end: start + 1,
    text,
  }));
  const srt = formatSrt(segments).replace("x ->", "x -->");
  expect(await read(srt)).toEqual(segments);
  expect(await read(srt.replaceAll("\n\n", "\n"))).toEqual(segments);
});

it("leaves out WebVTT's names, notes, voices and ruby", async () => {
  const vtt = `WEBVTT\n\nSTYLE\n::cue {}\n\nfirst\n00:00.200 --> 00:00.900 line:0\n<v Bob>Hello&nbsp;<00:00.500>there

NOTE a remark\nin two lines\n\nsecond\n00:01.000 --> 00:01.800\n<ruby>你<rt>ni</rt></ruby>好，世界`;
  expect(await read(vtt, "a.vtt")).toEqual(SEGMENTS);
});

it.each([
  ["text in no cue", "left over\nby an editor", "Line 6 of .* is in no cue"],
  ["times that cannot be read", "00:0x.000 --> 00:01.000\nNever shown", "Line 6 of .* cannot be read"],
  ["a cue with a name and no times", "2\nNever shown", "Line 7 of .* is in no cue"],
])("reads the rest of a WebVTT file with %s, as a browser does, and names the line", async (_, block, note) => {
  await write("a.vtt", formatVtt(SEGMENTS).replace("there\n\n", `there\n\n${block}\n\n`));
  expect(await run("EXTRACT_SUBTITLES", { input_path: "a.vtt" })).toMatchObject({
    segments: SEGMENTS,
    notes: [expect.stringMatching(note)],
  });
});

it.each([
  ["every line doubled", (vtt) => vtt.replaceAll("\n", "\n\n")],
  ["spaces on its empty lines", (vtt) => vtt.replace(/\n\n(?=0)/g, "\n \nname\n")],
  ["no empty lines", (vtt) => vtt.replace(/\n\n(?=00:00:0(\d))/g, (_, second) => `\n${Number(second) + 1}\n`)],
  ["SRT's commas and no header", () => SRT],
])("reads a WebVTT file with %s", async (_, change) => {
  await write("a.vtt", change(formatVtt(SEGMENTS)));
  expect(await run("EXTRACT_SUBTITLES", { input_path: "a.vtt" })).toMatchObject({ segments: SEGMENTS, notes: [] });
});

it.each(["a.srt", "a.vtt"])("keeps the words of a cue in %s that ends before it starts", async (input_path) => {
  await write(input_path, SRT.replace("01,800", "00,800"));
  expect(await run("EXTRACT_SUBTITLES", { input_path })).toMatchObject({
    text: "Hello there\n你好，世界",
    notes: [expect.stringMatching(/Line 6 of .* ends before it starts/)],
  });
});

it("leaves out ASS's comments, drawings and repeated layers", async () => {
  const ass = String.raw`[Script Info]
[Events]
Format: Layer, Start, End, Style, Text
Comment: 0,0:00:00.00,0:00:01.00,Default,A remark
Dialogue: 0,0:00:00.00,0:00:01.00,Default,{\p1}m 0 0 l 9 9{\p0}
Dialogue: 0,0:00:01.00,0:00:02.50,Default,{\pos(1,2)\bord4}One, two\Nthree
Dialogue: 1,0:00:01.00,0:00:02.50,Default,{\pos(1,2)}One, two\Nthree`;
  expect(await read(ass, "a.ass")).toEqual([{ start: 1, end: 2.5, text: "One, two\nthree" }]);
});

it("reads another encoding when told which", async () => {
  expect(await read(GBK, "a.srt", { encoding: "gbk" })).toEqual(SEGMENTS);
  const quoted = Buffer.from("00:01,000 --> 00:02,000\n\x93caf\xe9\x94", "latin1");
  expect(await read(quoted, "a.srt", { encoding: "windows-1252" })).toMatchObject([{ text: "“café”" }]);
});

it.each([
  [GBK, /is not utf-8 text.*set "subtitle_encoding" in the video pipeline, or "encoding" in a task/],
  [utf32(`\ufeff${SRT}`), /is not utf-16le text, and may be UTF-32/],
  [utf32(`\ufeff${SRT}`).swap32(), /is not utf-8 text, and may be UTF-32/],
  [Buffer.from(SRT, "utf16le"), /is not utf-8 text, and may be .* UTF-16 with no byte-order mark/],
  [Buffer.from(SRT.split("你")[0], "utf16le").swap16(), /is not utf-8 text, and may be .* UTF-16/],
  ["", "is empty"],
  ["Just some notes", "is not an SRT, WebVTT or ASS file"],
  [SRT.replace("01,800", "0l,800"), "Line 6 of"],
  [SRT.replace("00:00:01,000 --> 00:00:01,800\n", ""), /Line 6 of .* should have the times of cue 2/],
  [SRT.replace("00:00:01,000 --> 00:00:01,800", "00:01 to 00:02"), "Line 6 of"],
  [SRT.replace(" --> 00:00:01,800", "").replaceAll("\n\n", "\n"), "Line 5 of"],
  [SRT.replace("000 --> ", "000 - "), "Line 6 of"],
  ["[Events]\nFormat: Start, End, Txt\nDialogue: 0:00:00.00,0:00:01.00,Hi", /Line 2 of .* must name the columns/],
])("names what is wrong with bad file %#", (content, words) => expect(read(content)).rejects.toThrow(words));

it.each(["<.", "a", "{\\", " ", "<font ", "-", "\r", "\n", "ก"])("gets through a megabyte of %j", async (unit) => {
  for (const name of ["a.srt", "a.vtt"]) {
    expect(await read(`00:01,000 --> 00:02,000\nx<${unit.repeat(1e6 / unit.length)}y`, name)).toHaveLength(1);
  }
});

it("reads back any text from the WebVTT that it wrote", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "1", " ", "\n", "<i>", "&amp;", "-->", "NOTE", "你", "🎬") });
  const segment = fc.record({ start: fc.nat(4e8), length: fc.nat(1e4), text });
  const property = fc.asyncProperty(fc.array(segment), async (cues) => {
    const segments = tidySegments(
      cues.map(({ start, length, text }) => ({ start: start / 1000, end: (start + length) / 1000, text })),
    );
    expect(await read(formatVtt(segments), "a.vtt")).toEqual(segments);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
