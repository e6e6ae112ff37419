import { readFileSync } from "node:fs";
import { whisperTranscriber } from "@fredica/transcriber-whisper";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { user } from "../../packages/cli/test/command";
import { editDistance, speak } from "../../packages/executors-media/test/speech";
import { workspace } from "../../packages/executors-media/test/workspace";
import { HUB_MODELS } from "../../packages/transcriber-whisper/src/hub/models";
import { hubServes } from "./hub";

const SENTENCES = [
  "The morning train was late again.",
  "We waited on the platform, and talked about the weather.",
  "Did you remember to bring the tickets?",
];
const wordsOf = (text) => text.toLowerCase().match(/[a-z]+/g);

const { repository, revision } = HUB_MODELS["whisper-small"];
const transcriber = whisperTranscriber();
const { folder, missingBytes } = await transcriber.status();
const isAvailable = missingBytes === 0 || (await hubServes(repository, revision));

describe.runIf(isAvailable)("the default Whisper", () => {
  const { run, ffmpeg, path } = workspace({ transcriber });
  let spoken;
  beforeAll(async () => {
    await transcriber.download();
    spoken = await speak(path("talk.wav"), SENTENCES, (index) => [4, 35, 1.2][index]);
  }, 1_800_000);
  afterAll(() => transcriber.close());

  it("writes sentences with their punctuation, at their times, over the noise of a room", async () => {
    await ffmpeg(
      "-i talk.wav -f lavfi -i anoisesrc=c=pink:a=0.005:seed=1:r=16000 -filter_complex amix=duration=first room.wav",
    );
    const { segments, lang_code } = await run("TRANSCRIBE_CHUNK", { input_path: "room.wav" });
    const near = (time) => expect.toSatisfy((found) => Math.abs(found - time) < 0.5);
    expect(lang_code).toBe("en");
    expect(segments).toEqual(
      spoken.map(({ start, end }) => ({
        start: near(start),
        end: near(end),
        text: expect.stringMatching(/^[A-Z].*[.?]$/s),
      })),
    );
  }, 180_000);

  it.each([
    ["a tune", "aevalsrc='0.3*exp(-4*mod(t,0.4))*sin(2*PI*220*pow(2,mod(floor(t/0.4)*5,12)/12)*t)':d=12", undefined],
    [
      "a tune that should be Chinese",
      "aevalsrc='0.3*exp(-4*mod(t,0.3))*sin(2*PI*330*pow(2,mod(floor(t/0.3)*7,12)/12)*t)':d=12",
      "zh",
    ],
    ["noise", "anoisesrc=c=pink:a=0.1:seed=1:d=12", undefined],
  ])(
    "invents no words for %s",
    async (_, source, language) => {
      await ffmpeg(`-f lavfi -i ${source} sound.wav`);
      expect((await run("TRANSCRIBE_CHUNK", { input_path: "sound.wav", language })).segments).toEqual([]);
    },
    180_000,
  );

  it("is what the command uses with no settings", async () => {
    const env = { HF_HUB_CACHE: folder.slice(0, folder.lastIndexOf("models--")) };
    const { output } = await user().json(["run", "sys_video_pipeline", "-i", `source=${path("talk.wav")}`], { env });
    const heard = wordsOf(readFileSync(output.files.transcript, "utf8"));
    expect(editDistance(heard, wordsOf(SENTENCES.join(" ")))).toBeLessThanOrEqual(1);
    expect(readFileSync(output.files.srt, "utf8")).toContain("tickets?");
  }, 180_000);
});
