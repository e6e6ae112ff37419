export interface SpeechOutlook {
  isPossible?: boolean;
  isInDoubt?: boolean;
  note?: string;
}

interface Circumstances {
  source_kind: string;
  media: { has_audio: boolean };
  transcriber: { available: boolean; languages: readonly string[] | null };
}

/**
 * A transcriber that knows only some languages writes nonsense for any other, with no sign of doubt.
 * `named` is the user's language, and `spoken` is that or else the sound track's.
 */
export function speechOutlook(
  { source_kind, media, transcriber }: Circumstances,
  named: string | undefined,
  spoken: string | undefined,
): SpeechOutlook {
  if (!media.has_audio) return { note: "The video has no sound." };
  if (!transcriber.available) return { note: "The speech was not transcribed, because no transcriber is configured." };
  const known = transcriber.languages;
  if (!known || (named && known.includes(named))) return { isPossible: true };
  const limit = `transcriber knows only ${known.map(nameOf).join(", ")}`;
  const likely = spoken ?? (source_kind === "bilibili" ? "zh" : undefined);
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
    note: `The speech was not transcribed, because the ${limit} and it was taken to be ${nameOf(likely)}.${guess}`,
  };
}

function nameOf(code: string): string {
  return new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
}
