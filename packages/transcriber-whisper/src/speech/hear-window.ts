import type { Predict } from "../model/network";
import type { Whisper } from "../model/whisper";
import { tokenSpans } from "./align";
import { type Guess, guessLanguage, readWindow } from "./read-window";
import { hasSpeech, type Word, wordsOf } from "./words";

/** Speech makes Whisper sure of its language. Music and noise scored 0.2 to 0.8. */
const [SURE, LIKELY] = [0.9, 0.7];
/** Whisper's own thresholds, which count only where it is not sure of the language. */
const [MAX_NO_SPEECH, MIN_CONFIDENCE] = [0.6, -1];

export interface Expectations {
  /** The language that was asked for. */
  language?: string;
  /** The language of the speech before, for a window that leaves it open. */
  usualLanguage?: string;
  prompt?: string;
  /** Whether to take only what is plainly speech. */
  isStrict: boolean;
}

export interface Heard {
  language: string;
  words: Word[];
}

/** The words in a window of so many frames, or undefined if it is not speech. */
export async function hearWindow(
  whisper: Whisper,
  predict: Predict,
  frames: number,
  expected: Expectations,
): Promise<Heard | undefined> {
  const guess = await guessLanguage(whisper, predict);
  const isSure = guess.certainty >= SURE;
  if (!isSure && (expected.isStrict || guess.noSpeech > MAX_NO_SPEECH)) return undefined;
  const language = expected.language ?? (isSure ? undefined : expected.usualLanguage) ?? guess.language;
  if (await isDescribedAsNoise(whisper, predict, guess, language)) return undefined;

  // Told that speech is in another language than it is, Whisper may write nothing.
  for (const tried of new Set(isSure ? [language, guess.language] : [language])) {
    // Given noise, it reads the prompt back.
    const { tokens, attention, confidence } = await readWindow(whisper, predict, tried, isSure ? expected.prompt : "");
    if (!isSure && confidence < MIN_CONFIDENCE) return undefined;
    const words = wordsOf(tokens, tokenSpans(attention, frames), whisper.decode);
    if (words.length > 0) return { language: tried, words };
  }
  return undefined;
}

/** In English, Whisper says "[Music]". In other languages it makes up the credits of a subtitle file. */
async function isDescribedAsNoise(
  whisper: Whisper,
  predict: Predict,
  guess: Guess,
  language: string,
): Promise<boolean> {
  if (language === "en" || guess.certainty >= SURE || (guess.language === language && guess.certainty >= LIKELY))
    return false;
  const { tokens } = await readWindow(whisper, predict, "en");
  const text = tokens.length > 0 ? whisper.decode(tokens) : "";
  return !hasSpeech(text) && !/speak|foreign|english/i.test(text);
}
