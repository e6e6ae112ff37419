import { permanentFailure } from "@fredica/core/internal";
import { iso6392 } from "iso-639-2";
import { z } from "zod";
import { countWords } from "./words";

export const UNKNOWN_LANGUAGE = "und";
const NOT_A_LANGUAGE = new Set([UNKNOWN_LANGUAGE, "mul", "mis", "zxx"]);
const SAMPLE_LENGTH = 2000;

let codesByName: Map<string, string> | undefined;

/** The shortest ISO 639 code for a tag or an English name: "chi", "zh-Hans", "ai-zh" and "Chinese" all give "zh". */
export function languageCode(tag: string | null | undefined): string | undefined {
  // Bilibili marks the tracks that it made by speech recognition with "ai-".
  const name = tag?.trim().toLowerCase().replace(/^ai-/, "") ?? "";
  const code = name.match(/^[a-z]{2,3}(?=$|[-_])/)?.[0];
  // Intl prefers "fil" for Tagalog, which Whisper does not take.
  if (code) return NOT_A_LANGUAGE.has(code) ? undefined : new Intl.Locale(code).language.replace(/^fil$/, "tl");
  if (name === "") return undefined;
  if (!codesByName) {
    const names = new Intl.DisplayNames("en", { type: "language" });
    const codes = ["yue", ...iso6392.flatMap(({ iso6391 }) => iso6391 ?? [])];
    // The two lists differ: "Bangla" in one is "Bengali" in the other.
    codesByName = new Map([
      ...iso6392.flatMap(({ name, iso6391 }) => (iso6391 ? [[name.toLowerCase(), iso6391] as const] : [])),
      ...codes.map((known) => [String(names.of(known)).toLowerCase(), known] as const),
    ]);
  }
  return codesByName.get(name);
}

export function languageField(description: string) {
  return z.string().optional().describe(`${description} A code such as "en" or "zh".`);
}

/** The code for a payload's `language`. */
export function askedLanguage(language: string | undefined): string | undefined {
  const code = languageCode(language);
  if (code !== undefined || language === undefined || language === "auto" || language === UNKNOWN_LANGUAGE) return code;
  throw permanentFailure(
    "language_unsupported",
    `${JSON.stringify(language)} is not a language. Give a code such as "en" or "zh".`,
  );
}

/** The ISO 15924 code of the script that a tag such as "zh-TW" or "zh_Hant" implies. */
export function scriptOf(tag: string | undefined): string | undefined {
  const [, language, variant] =
    tag?.trim().match(/^([a-z]{2,3})(?![a-z])(?:[-_]([a-z]{2}|[a-z]{4})(?![a-z\d]))?/i) ?? [];
  return language && new Intl.Locale(variant ? `${language}-${variant}` : language).maximize().script;
}

/** The three-letter code that containers store. */
export function containerLanguage(code: string | undefined): string {
  const entry = iso6392.find(({ iso6391 }) => code !== undefined && iso6391 === code);
  return entry?.iso6392B ?? (code?.length === 3 ? code : UNKNOWN_LANGUAGE);
}

export async function detectLanguage(text: string): Promise<string> {
  const sample = text.slice(0, SAMPLE_LENGTH);
  // Counted by letters, a few English terms would outweigh the Chinese sentence around them.
  const han = sample.match(/\p{sc=Han}/gu)?.length ?? 0;
  const kana = sample.match(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu)?.length ?? 0;
  if ((han + kana) * 2 > countWords(sample)) return kana * 5 > han ? "ja" : "zh";
  if (sample === "") return UNKNOWN_LANGUAGE;
  const guess = (await import("eld/extrasmall")).eld.detect(sample);
  return (guess.isReliable() && languageCode(guess.language)) || UNKNOWN_LANGUAGE;
}
