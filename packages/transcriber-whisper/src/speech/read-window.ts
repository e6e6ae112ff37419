import type { Predict } from "../model/network";
import type { Whisper } from "../model/whisper";

/** Whisper writes in the manner of the text before. Without these it often leaves out punctuation in Chinese. */
const OPENINGS: Record<string, string> = { zh: "以下是普通话的句子，有标点。" };
const MAX_HINT_TOKENS = 100;
/** A phrase that comes this many times in a row, over this many tokens, is the model going round in circles. */
const LOOP = { repeats: 3, tokens: 16 };

export interface Guess {
  language: string;
  /** From 0 to 1. */
  certainty: number;
  noSpeech: number;
}

export interface Reading {
  tokens: number[];
  /** For each token, and then for the end. */
  attention: Float32Array[];
  /** The mean logarithm of the tokens' probabilities. */
  confidence: number;
}

export async function guessLanguage({ settings }: Whisper, predict: Predict): Promise<Guess> {
  const { logits } = await predict([settings.decoder_start_token_id], 0);
  const languages = Object.entries(settings.lang_to_id);
  const { index, logProbability } = likeliest(Float32Array.from(languages, ([, token]) => logits[token] as number));
  const all = likeliest(logits);
  const noSpeech = (logits[settings.no_timestamps_token_id - 1] as number) - (logits[all.index] as number);
  return {
    language: languages[index]?.[0].slice(2, -2) as string,
    certainty: Math.exp(logProbability),
    noSpeech: Math.exp(noSpeech + all.logProbability),
  };
}

/** Takes the likeliest token each time. */
export async function readWindow(whisper: Whisper, predict: Predict, language: string, hint = ""): Promise<Reading> {
  const { settings } = whisper;
  const before = `${hint.trim()} ${OPENINGS[language] ?? ""}`.trim();
  const prompt = [
    ...(before ? [settings.prev_sot_token_id, ...whisper.encode(` ${before}`).slice(-MAX_HINT_TOKENS)] : []),
    settings.decoder_start_token_id,
    settings.lang_to_id[`<|${language}|>`] as number,
    settings.task_to_id.transcribe,
    settings.no_timestamps_token_id,
  ];
  const tokens: number[] = [];
  const attention: Float32Array[] = [];
  let total = 0;
  const reading = (kept: number): Reading => ({
    tokens: tokens.slice(0, kept),
    attention: attention.slice(0, kept + 1),
    confidence: total / attention.length,
  });
  for (let from = 0; ; from = prompt.length + tokens.length - 1) {
    const next = await predict([...prompt, ...tokens], from);
    const { index, logProbability } = likeliest(next.logits.subarray(0, settings.eos_token_id + 1));
    attention.push(next.attention);
    total += logProbability;
    const isFull = prompt.length + tokens.length === settings.max_target_positions;
    if (index === settings.eos_token_id || isFull) return reading(tokens.length);
    tokens.push(index);
    const repeated = repeatedTokens(tokens);
    if (repeated > 0) return reading(tokens.length - repeated);
  }
}

/** How many of the last tokens only repeat a phrase, if they are a loop. */
export function repeatedTokens(tokens: readonly number[]): number {
  for (let period = 1; period * LOOP.repeats <= tokens.length; period++) {
    let count = 0;
    while (count + period < tokens.length && tokens.at(-1 - count) === tokens.at(-1 - count - period)) count++;
    if (count + period >= Math.max(LOOP.tokens, LOOP.repeats * period)) return count;
  }
  return 0;
}

function likeliest(logits: Float32Array): { index: number; logProbability: number } {
  let index = 0;
  for (let other = 1; other < logits.length; other++) {
    if ((logits[other] as number) > (logits[index] as number)) index = other;
  }
  let sum = 0;
  for (let other = 0; other < logits.length; other++) {
    sum += Math.exp((logits[other] as number) - (logits[index] as number));
  }
  return { index, logProbability: -Math.log(sum) };
}
