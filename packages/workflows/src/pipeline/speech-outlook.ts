import { languageName } from "../language-name";

export interface SpeechOutlook {
  isPossible?: boolean;
  isInDoubt?: boolean;
  note?: string;
}

interface Circumstances {
  media: { has_audio: boolean };
  transcriber: { available: boolean; languages: readonly string[] | null };
}

/**
 * A transcriber that knows only some languages writes nonsense for any other, with no sign of doubt.
 * `named` is the user's language, and `likely` is that, or else the sound track's or the site's.
 */
export function speechOutlook(
  { media, transcriber }: Circumstances,
  named: string | undefined,
  likely: string | undefined,
): SpeechOutlook {
  if (!media.has_audio) return { note: "The video has no sound." };
  if (!transcriber.available) return { note: "The speech was not transcribed, because no transcriber is configured." };
  const known = transcriber.languages;
  if (!known || (named && known.includes(named))) return { isPossible: true };
  const limit = `transcriber knows only ${known.map(languageName).join(", ")}`;
  // Many cameras and editors tag all sound as English, so a tag settles nothing in the transcriber's favour.
  if (!likely || known.includes(likely)) {
    return {
      isPossible: true,
      isInDoubt: true,
      note: `The ${limit}. If the speech is in another language, this text is wrong.`,
    };
  }
  const guess = named ? "" : " If it is not, set the language input.";
  return {
    note: `The speech was not transcribed, because the ${limit} and it was taken to be ${languageName(likely)}.${guess}`,
  };
}
