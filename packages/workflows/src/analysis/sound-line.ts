import { wordsOf } from "@fredica/executors-media";
import { z } from "zod";

export const jobSchema = z.object({
  lang_code: z.string().describe("The language that the model was asked for."),
  translates: z.boolean().describe("Whether the transcript is in another."),
});
export type Job = z.infer<typeof jobSchema>;

/** Anything may become of a name, a number or a cry. */
const FEW_WORDS = 2;
/** A word of English may take several Chinese characters. */
const MOST_GROWTH = 4;

const isHan = (word: string): boolean => /\p{sc=Han}/u.test(word);
const isMostlyHan = (words: readonly string[]): boolean => words.filter(isHan).length * 2 > words.length;

/** Whether a model's text can be the line that it was given: a small one leaves lines untranslated, or invents them. */
export function isSoundLine(given: string, answer: string, { lang_code, translates }: Job): boolean {
  const [before, after] = [wordsOf(given.toLowerCase()), wordsOf(answer.toLowerCase())];
  if (after.length > MOST_GROWTH * (before.length + FEW_WORDS) || answer.includes("\ufffd")) return false;
  if (before.length <= FEW_WORDS) return true;
  const wantsHan = lang_code === "zh";
  if (wantsHan ? !after.some(isHan) : isMostlyHan(after)) return false;
  // A video may have lines in another language than its own.
  if (isMostlyHan(before) !== wantsHan) return true;
  const kept = before.filter((word) => after.includes(word)).length / before.length;
  return translates ? wantsHan || kept < 1 : kept >= 1 / 3;
}
