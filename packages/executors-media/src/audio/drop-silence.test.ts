import { expect, it } from "vitest";
import { workspace } from "../../test/workspace";

const { run, ffmpeg } = workspace();

/** Transcribes a tone that sounds while `when` holds, with a transcriber that gives these times. */
async function transcribe(when, times) {
  await ffmpeg(`-f lavfi -i aevalsrc='sin(3000*t)*(${when})':sample_rate=16000:duration=20 tone.wav`);
  const sent = [];
  const transcriber = {
    async transcribe({ durationSec }) {
      sent.push(durationSec);
      return { segments: times.map(([start, end]) => ({ start, end, text: "la" })) };
    },
  };
  const payload = { input_path: "tone.wav", start_sec: 100 };
  const { segments, duration_sec } = await run("TRANSCRIBE_CHUNK", payload, { options: { transcriber } });
  expect(duration_sec).toBe(20);
  return { sent, times: segments.map(({ start, end }) => [start, end]) };
}

it("sends no long silence, and puts each cue where its sound is", async () => {
  const heard = await transcribe("between(t,5,7)+between(t,12,15)", [
    [0, 2.9],
    [2.3, 4.2],
    [4.2, 30],
  ]);
  expect(heard.sent).toEqual([expect.closeTo(6.6, 2)]);
  expect(heard.times).toEqual([
    [105, 107],
    [112, 113],
    [113, 115],
  ]);
});

it("leaves short pauses and their times alone", async () => {
  expect(await transcribe("between(t,1,9)+between(t,10,19)", [[0.5, 9.5]])).toEqual({
    sent: [20],
    times: [[100.5, 109.5]],
  });
});

it("pays nothing for a chunk of silence", async () => {
  expect(await transcribe("0", [[0, 1]])).toEqual({ sent: [], times: [] });
});
