import { readFile, stat, truncate } from "node:fs/promises";
import { beforeAll, expect, it } from "vitest";
import { speak } from "../../test/speech";
import { PICTURE, SOUND, workspace } from "../../test/workspace";

const { run, ffmpeg, ffprobe, path, write } = workspace();
const split = (input_path, max_chunk_sec) =>
  run("SPLIT_AUDIO", { input_path, output_dir: "100% chunks", max_chunk_sec });
const pcmOf = async (file) => (await readFile(file)).subarray(44);
let spoken = [];

beforeAll(async () => {
  spoken = await speak(path("speech.wav"), Array(10).fill("we walked along the river"), () => 0.3);
  await ffmpeg(
    "-i speech.wav -f lavfi -i anoisesrc=amplitude=0.08:seed=1 -filter_complex amix=duration=first -ar 16000 -bitexact noisy.wav",
  );
});

it.each(["speech.wav", "noisy.wav"])("cuts %s between sentences, and loses no sample", async (name) => {
  const { chunks, duration_sec } = await split(name, 6);
  expect(chunks.length).toBeGreaterThan(3);
  const parts = await Promise.all(chunks.map((chunk) => pcmOf(chunk.path)));
  expect(Buffer.concat(parts).equals(await pcmOf(path(name)))).toBe(true);
  let bytes = 0;
  for (const [index, chunk] of chunks.entries()) {
    expect(chunk.start_sec).toBe(bytes / 32_000);
    expect(chunk.duration_sec).toBeLessThanOrEqual(6);
    expect(spoken.filter(({ start, end }) => start < chunk.start_sec && chunk.start_sec < end)).toEqual([]);
    bytes += parts[index].length;
  }
  expect(duration_sec).toBe(bytes / 32_000);
});

it("keeps the longest chunk under 25 MB, and leaves no sliver at the end", async () => {
  await ffmpeg("-f lavfi -i sine=sample_rate=16000:duration=780 full.wav");
  const [only] = (await split("full.wav", 780)).chunks;
  expect(only.duration_sec).toBe(780);
  expect((await stat(only.path)).size).toBeLessThan(25e6);
  await ffmpeg("-i full.wav -t 2.01 -af afade=out:duration=2 fading.wav");
  expect((await split("fading.wav", 2)).chunks.at(-1).duration_sec).toBeGreaterThanOrEqual(0.5);
});

it.each(["mkv", "ts"])("keeps the picture's clock when the sound of a .%s starts late", async (extension) => {
  await ffmpeg(`${PICTURE} -itsoffset 1.5 ${SOUND} late.${extension}`);
  const { output_path } = await run("EXTRACT_AUDIO", { input_path: `late.${extension}`, output_path: "late.flac" });
  const [chunk] = (await split(output_path, 10)).chunks;
  const samples = new Int16Array(Uint8Array.from(await pcmOf(chunk.path)).buffer);
  expect(samples.findIndex((sample) => sample > 1000) / 16_000).toBeCloseTo(1.5, 1);
});

it.each([
  ["a.mp3", "mp3"],
  ["a.M4A", "aac"],
])("extracts %s", async (output_path, codec_name) => {
  await run("EXTRACT_AUDIO", { input_path: "speech.wav", output_path, sample_rate: 44_100, channels: 2 });
  expect((await ffprobe(output_path)).streams).toMatchObject([{ codec_name, sample_rate: "44100", channels: 2 }]);
});

it("says when there is no sound", async () => {
  await ffmpeg(`${PICTURE} silent.mp4`);
  await expect(split("silent.mp4", 10)).rejects.toMatchObject({ code: "no_audio" });
});

it.each(["-b:a 64k cut.mp3", "-q:a 5 variable.mp3", "cut.aiff", "cut.wv", "cut.flac", "cut.wav"])(
  "refuses a file that was cut short, though ffmpeg may not mind: %s",
  async (output) => {
    const name = output.split(" ").at(-1);
    await ffmpeg(`-f lavfi -i anoisesrc=duration=12:seed=1 ${output}`);
    expect((await split(name, 60)).duration_sec).toBeCloseTo(12, 0);
    await truncate(path(name), Math.floor((await stat(path(name))).size / 3));
    await expect(split(name, 60)).rejects.toMatchObject({
      code: "media_corrupt",
      message: expect.stringMatching(/of 12.\d s/),
    });
  },
);

it.each([0, 0x7ffff024, 0xffffffff])("takes a WAV file that was streamed, and states its size as %d", async (size) => {
  await ffmpeg("-f lavfi -i anoisesrc=duration=3:seed=1 streamed.wav");
  const wav = await readFile(path("streamed.wav"));
  for (const chunk of ["RIFF", "data"]) wav.writeUInt32LE(size, wav.indexOf(chunk) + 4);
  await write("streamed.wav", wav);
  expect((await split("streamed.wav", 60)).duration_sec).toBeCloseTo(3, 1);
});

it("takes a whole file whose subtitles outlast its sound", async () => {
  await write("long.srt", "1\n00:00:01,000 --> 00:00:09,000\nThe end\n");
  await ffmpeg(`${PICTURE} ${SOUND} -i long.srt outlasted.mkv`);
  expect((await split("outlasted.mkv", 60)).duration_sec).toBeCloseTo(2, 0);
});

it.each([
  ["the same", "c0"],
  ["opposite", "-1*c0"],
])("keeps speech whose two channels are %s", async (_, right) => {
  await ffmpeg(`-i speech.wav -t 3 -af pan=stereo|c0=c0|c1=${right} stereo.wav`);
  const [chunk] = (await split("stereo.wav", 60)).chunks;
  const [heard, said] = [await pcmOf(chunk.path), await pcmOf(path("speech.wav"))];
  expect(heard.equals(said.subarray(0, 3 * 32_000))).toBe(true);
});

it("takes the sound track that is asked for, by language or by number", async () => {
  const inputs = [1, 2, 3].map((seconds) => `-f lavfi -i sine=duration=${seconds}`).join(" ");
  const tags =
    "-metadata:s:a language=eng -metadata:s:a:0 language=spa -disposition:a:0 default -disposition:a:1 comment";
  await ffmpeg(`${PICTURE} ${inputs} -map 0 -map 1 -map 2 -map 3 -c:a flac ${tags} dubbed.mkv`);
  const lengthOf = async (audio_track) =>
    (await run("SPLIT_AUDIO", { input_path: "dubbed.mkv", output_dir: "dubbed", audio_track })).duration_sec;
  expect([await lengthOf(null), await lengthOf("English"), await lengthOf(2), await lengthOf("fr")]).toEqual([
    1, 3, 2, 1,
  ]);
  await expect(lengthOf(4)).rejects.toThrow("has no sound track 4. It has: 1 (es), 2 (en), 3 (en).");
  await run("TRANSCODE_MP4", { input_path: "dubbed.mkv", output_path: "en.mp4", audio_track: "en", hw_accel: "none" });
  expect(Number((await ffprobe("en.mp4")).streams[1].duration)).toBeCloseTo(3, 0);
});
