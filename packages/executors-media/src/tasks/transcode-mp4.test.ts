import { copyFile, readFile } from "node:fs/promises";
import { beforeAll, describe, expect, it } from "vitest";
import { PICTURE, SOUND, workspace } from "../../test/workspace";

const { run, ffmpeg, ffprobe, write, path, partialFiles } = workspace();
const transcode = (input_path, payload = {}, context = {}) =>
  run("TRANSCODE_MP4", { input_path, output_path: `out/${input_path}.mp4`, hw_accel: "none", ...payload }, context);
const HDR = "-pix_fmt yuv420p10le -color_trc smpte2084 -color_primaries bt2020 -colorspace bt2020nc";

beforeAll(() => ffmpeg(`${PICTURE} ${SOUND} -c:a aac fits.mkv -c:v mpeg4 old.avi`));

it.each([
  ["odd.mkv", `${PICTURE} -vf scale=161:121 -c:v ffv1`, { width: 162, height: 122, audio_encoder: "none" }],
  [
    "ten-bit.mkv",
    `${PICTURE} ${SOUND} -pix_fmt yuv420p10le -c:a aac`,
    { video_encoder: "libx264", audio_encoder: "copy" },
  ],
  ["hdr.mkv", `${PICTURE} ${HDR}`, { video_encoder: "libx264" }],
  ["half-tagged-hdr.mkv", `${PICTURE} -pix_fmt yuv420p10le -color_trc arib-std-b67`, { video_encoder: "libx264" }],
  ["full-range.avi", `${PICTURE} -c:v mjpeg`, { video_encoder: "libx264" }],
  ["interlaced.ts", `${PICTURE} -c:v libx264 -flags +ildct+ilme`, { video_encoder: "libx264" }],
  ["surround.mkv", `${PICTURE} ${SOUND} -ac 6 -c:a ac3`, { video_encoder: "copy", audio_encoder: "aac" }],
  ["broadcast.ts", `${PICTURE} ${SOUND} -c:v libx264 -c:a aac`, { video_encoder: "copy", audio_encoder: "copy" }],
  ["moving.gif", PICTURE, { video_encoder: "libx264" }],
])("makes %s playable", async (name, recipe, expected) => {
  await ffmpeg(`${recipe} ${name}`);
  const result = await transcode(name, { hw_accel: "none" });
  expect(result).toMatchObject(expected);
  const { streams, format } = await ffprobe(result.output_path);
  const { width, height } = result;
  expect(streams[0]).toMatchObject({
    codec_name: "h264",
    pix_fmt: "yuv420p",
    field_order: "progressive",
    width,
    height,
  });
  expect(streams[0].color_transfer).not.toBe("smpte2084");
  expect(streams[1]?.codec_name).toBe(result.audio_encoder === "none" ? undefined : "aac");
  expect(Number(format.duration)).toBeCloseTo(2, 0);
  const bytes = await readFile(result.output_path);
  expect(bytes.indexOf("moov")).toBeLessThan(bytes.indexOf("mdat"));
});

it.each(["libx264", "mpeg4"])("shows a phone's rotated %s video upright", async (codec) => {
  await ffmpeg(`${PICTURE} -c:v ${codec} flat.mp4`);
  // The track header's matrix is set by hand, since ffmpeg's option for it differs between versions.
  const bytes = await readFile(path("flat.mp4"));
  const matrix = bytes.lastIndexOf("tkhd") + 44;
  for (const [cell, value] of [0, 0x10000, 0, -0x10000, 0].entries()) bytes.writeInt32BE(value, matrix + cell * 4);
  await write(`${codec}.mov`, bytes);
  const result = await transcode(`${codec}.mov`);
  expect(result).toMatchObject({ width: 120, height: 160 });
  expect(await run("PROBE_MEDIA", { input_path: result.output_path })).toMatchObject({ width: 120, height: 160 });
});

it.each(["Ep1: intro", "-out", "100%", "%03d", 'Ted\'s [1], a:b; $(x) "q"', "第一集\n🎬"])(
  "takes the name %j",
  async (name) => {
    await copyFile(path("fits.mkv"), path(name));
    const result = await transcode(name, { output_path: `${name} folder/${name}` });
    expect(result.output_path).toBe(path(`${name} folder/${name}`));
    expect((await ffprobe(result.output_path)).streams).toHaveLength(2);
  },
);

it("can be repeated, reports progress, and spares other files", async () => {
  const fractions = [];
  await transcode("fits.mkv");
  await transcode("fits.mkv", {}, { progress: (fraction) => fractions.push(fraction) });
  expect(fractions.at(-1)).toBeGreaterThan(0.8);
  await write("theirs.mp4", "precious");
  await expect(transcode("fits.mkv", { output_path: "theirs.mp4" })).rejects.toMatchObject({ code: "output_exists" });
  const ontoItself = transcode("fits.mkv", { output_path: "fits.mkv", overwrite: true });
  await expect(ontoItself).rejects.toMatchObject({ code: "output_is_input" });
});

it.each([
  ["half.mkv", ""],
  ["half.mp4", "-movflags +faststart "],
  ["half.webm", "-c:v libvpx -deadline realtime "],
])("refuses %s, which was cut short", async (name, options) => {
  await ffmpeg(`${PICTURE.replace("duration=2", "duration=8")} ${options}${name}`);
  const whole = await readFile(path(name));
  await write(name, whole.subarray(0, whole.length / 2));
  await expect(transcode(name)).rejects.toMatchObject({
    code: "media_corrupt",
    message: expect.stringMatching(/of 8.0 s/),
  });
  expect(await partialFiles()).toEqual([]);
});

describe("hardware encoders, played by a wrapper around ffmpeg", () => {
  async function withEncoder(name, onRealVideo) {
    const script = `#!/bin/sh
case "$*" in
  *-encoders*) echo " V..... h264_nvenc"; echo " V..... h264_qsv"; exit ;;
  *h264_nvenc*) exit 1 ;;
  *lavfi*) exit 0 ;;
  *h264_qsv*) ${onRealVideo} ;;
esac
exec ffmpeg "$@"`;
    await write(name, script, { mode: 0o755 });
    const logs = [];
    const result = await transcode(
      "old.avi",
      { hw_accel: "auto" },
      { options: { programs: { ffmpeg: path(name) } }, log: (line) => logs.push(line) },
    );
    return { result, logs };
  }

  it("takes the first that passes its trial", async () => {
    const { result } = await withEncoder("works", `exec ffmpeg $(echo "$*" | sed s/h264_qsv/libx264/)`);
    expect(result.video_encoder).toBe("h264_qsv");
  });

  it("falls back when it fails on the real video", async () => {
    const { result, logs } = await withEncoder("fails", `echo "[error] out of sessions" >&2; exit 1`);
    expect(result.video_encoder).toBe("libx264");
    expect(logs).toEqual([expect.stringMatching(/h264_qsv could not encode.*out of sessions/)]);
  });
});

it.each([
  ["mpeg4", 214],
  ["libx264", 213],
])("gives the shown size of %s whose pixels are not square", async (codec, width) => {
  await ffmpeg(`${PICTURE} -vf setsar=4/3 -c:v ${codec} wide.mkv`);
  const result = await run("TRANSCODE_MP4", { input_path: "wide.mkv", output_path: "wide.mp4", hw_accel: "none" });
  expect(result).toMatchObject({ width, height: 120 });
  const [video] = (await ffprobe("wide.mp4")).streams;
  const [across, down] = video.sample_aspect_ratio.split(":");
  expect(Math.round((video.width * across) / down)).toBe(width);
});

it("keeps the colours of an RGB screen recording", async () => {
  await ffmpeg("-f lavfi -i color=0x20c040:size=64x64:rate=1:duration=1,format=rgb24 -c:v png screen.mov");
  await run("TRANSCODE_MP4", { input_path: "screen.mov", output_path: "screen.mp4", hw_accel: "none" });
  const tags = { color_space: "bt709", color_transfer: "bt709", color_primaries: "bt709" };
  expect((await ffprobe("screen.mp4")).streams[0]).toMatchObject(tags);
  const { stdout } = await ffmpeg("-i screen.mp4 -frames:v 1 -pix_fmt rgb24 -f rawvideo -");
  for (const [index, level] of [0x20, 0xc0, 0x40].entries()) expect(Math.abs(stdout[index] - level)).toBeLessThan(5);
});

it("writes no MP4 under another format's name", () =>
  expect(transcode("fits.mkv", { output_path: "a.webm" })).rejects.toMatchObject({ code: "path_invalid" }));
