import { detectLanguage, languageCode, type Segment } from "@fredica/executors-media";

/** Those that the analysis can be asked for, as a prompt names them. */
export const WRITTEN_LANGUAGES = { zh: "Simplified Chinese", en: "English" };

/** Spread over the whole, since a video may open with a song in another language. */
const SAMPLED_LINES = 40;

export const isChinese = (code: string): boolean => code === "zh" || code === "yue";

/** The text decides, as a track's tag is often wrong, and a small model calls Chinese "en". */
export async function languageOf(segments: readonly Pick<Segment, "text">[], stated: string): Promise<string> {
  const step = Math.ceil(segments.length / SAMPLED_LINES);
  const seen = await detectLanguage(segments.flatMap(({ text }, index) => (index % step === 0 ? text : [])).join("\n"));
  const code = languageCode(stated) ?? "und";
  return seen === "und" || (isChinese(seen) && isChinese(code)) ? code : seen;
}
