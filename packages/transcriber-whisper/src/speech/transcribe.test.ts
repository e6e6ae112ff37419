import { expect, it } from "vitest";
import { tidyChinese } from "./chinese";
import { repeatedTokens } from "./read-window";
import { transcribe } from "./transcribe";

const [END, START, EN, ZH, NO_SPEECH] = [256, 257, 258, 259, 262];
const settings = {
  eos_token_id: END,
  decoder_start_token_id: START,
  lang_to_id: { "<|en|>": EN, "<|zh|>": ZH },
  task_to_id: { transcribe: 260 },
  prev_sot_token_id: 261,
  no_timestamps_token_id: 263,
  max_target_positions: 448,
};

/**
 * Transcribes `[start, end, text]`s with a stand-in for the model, whose tokens are bytes. Each is a tone whose height
 * tells which it is. `hear` gets those in a window, and may misbehave as Whisper does.
 */
async function transcribed(parts, { hear = (found, _call) => found, guess = { [EN]: 9 }, ...wishes } = {}) {
  const samples = new Int16Array((parts.at(-1)[1] + 2) * 16_000);
  for (const [index, [start, end]] of parts.entries()) samples.fill(5000 + index, start * 16_000, end * 16_000);
  let calls = 0;
  const listen = async (sound) => {
    const heights = Array.from({ length: sound.length / 320 }, (_, frame) => sound[frame * 320] * 2 ** 15 - 5000);
    const found = parts.flatMap(([start, end, text], index) =>
      heights.filter((height) => height === index).length > (end - start) * 25
        ? { text, from: heights.indexOf(index), to: heights.lastIndexOf(index) }
        : [],
    );
    const script = hear(found, calls++).flatMap(({ text, from, to }) =>
      [...Buffer.from(text)].map((token, at, all) => ({
        token,
        frame: Math.round(from + ((to - from) * at) / (all.length - 1)),
      })),
    );
    return async (tokens) => {
      const logits = new Float32Array(264).fill(-20);
      const { token = END, frame = heights.length - 1 } = script[tokens.length - tokens.indexOf(263) - 1] ?? {};
      Object.assign(logits, tokens.length === 1 ? guess : { [token]: 0 });
      return { logits, attention: Float32Array.from({ length: 1500 }, (_, at) => Math.exp(-Math.abs(at - frame) / 3)) };
    };
  };
  const whisper = {
    settings,
    listen,
    encode: (text) => [...Buffer.from(text)],
    decode: (tokens) => Buffer.from(tokens).toString(),
  };
  const { segments, language } = await transcribe(whisper, samples, wishes, {
    signal: new AbortController().signal,
    onProgress() {},
  });
  return { segments, language, calls, texts: segments.map(({ text }) => text) };
}

const near = (time) => expect.toSatisfy((found) => Math.abs(found - time) <= 0.35);
const TALK = [
  [3, 5, " Good morning, Mr. Lee."],
  [40, 43, " It's a well-kept “secret” at 10:30."],
  [200, 202, " Goodbye!"],
];
const CUES = TALK.map(([start, end, text]) => ({ start: near(start), end: near(end), text: text.trim() }));

it("hears only what is between the pauses, and gives each sentence its own times", async () => {
  expect(await transcribed(TALK)).toMatchObject({ segments: CUES, language: "en", calls: 1 });
});

it.each([
  ["passes over a sentence", (found) => found.toSpliced(1, 1)],
  ["starts late", (found) => found.slice(2)],
  ["ends early", (found) => found.slice(0, 1)],
])("listens again where the model %s", async (_, misbehave) => {
  const { segments } = await transcribed(TALK, { hear: (found, call) => (call === 0 ? misbehave(found) : found) });
  expect(segments).toEqual(CUES);
});

it("cuts long speech at pauses, and long sentences at commas, into cues of two lines", async () => {
  const parts = Array.from({ length: 12 }, (_, index) => [
    index * 5,
    index * 5 + 4.5,
    ` clause ${index} goes on for quite a long while, does it not,`,
  ]);
  const { texts, calls } = await transcribed(parts);
  expect(texts.map((text) => text.replace("\n", " "))).toEqual(parts.map(([, , text]) => text.trim()));
  expect(texts.flatMap((text) => text.split("\n")).filter((line) => line.length > 42)).toEqual([]);
  expect(calls).toBeLessThanOrEqual(3);
});

it("keeps words, and drops descriptions of other sounds", async () => {
  const parts = [
    [0, 1, " [Music]"],
    [4, 6, " ♪ Here we (laughs) go. ♪"],
    [9, 10, " *applause*"],
  ];
  expect((await transcribed(parts)).texts).toEqual(["Here we go."]);
});

it("does not take the words between two that are starred out for a description", async () => {
  expect((await transcribed([[0, 3, " The d*mn thing broke, d*mn it."]])).texts).toEqual([
    "The d*mn thing broke, d*mn it.",
  ]);
});

it("takes no text from what the model doubts is speech", async () => {
  const guess = { [EN]: 1, [ZH]: 0, [NO_SPEECH]: 4 };
  expect(await transcribed([[0, 5, " Thanks for watching!"]], { guess })).toMatchObject({
    texts: [],
    language: undefined,
  });
});

it.each([
  [false, "这里的头发很长，对吗？"],
  [true, "這裡的頭髮很長，對嗎？"],
])("writes Chinese in one script (Traditional: %s)", async (isTraditional, text) => {
  const heard = await transcribed([[0, 3, "這里的头发很長,對嗎?"]], { guess: { [ZH]: 9 }, isTraditional });
  expect(heard).toMatchObject({ texts: [text], language: "zh" });
});

it("leaves the punctuation of numbers and names alone", () => {
  expect(tidyChinese("涨了3.5%,到1,200元.用Node.js, 好.", false)).toBe("涨了3.5%，到1,200元。用Node.js，好。");
});

it("tells a loop from a word that is said twice", () => {
  const phrase = [1, 2, 3, 4, 5, 6];
  expect([repeatedTokens([9, ...phrase, ...phrase]), repeatedTokens([9, 7, 7, 7, 7])]).toEqual([0, 0]);
  expect(repeatedTokens([9, ...phrase, ...phrase, ...phrase])).toBe(12);
});
