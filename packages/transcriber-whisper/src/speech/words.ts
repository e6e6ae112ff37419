import type { Span } from "./align";

export interface Word extends Span {
  /** With the space before it, if any, and its punctuation. */
  text: string;
}

/** Whisper describes what is not speech, as "[Music]", "(applause)", "*laughs*" or "♪". A loop may leave one open. */
const DESCRIPTION = /[[(（【][^\])）】]*(?:[\])）】]|$)[.。]?|(?<!\S)\*[^*]+\*(?!\p{L})|[♪♫♩♬\uFFFD]/gu;

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

export const hasSpeech = (text: string): boolean => /[\p{L}\p{N}]/u.test(text.replace(DESCRIPTION, ""));

/** The words that are spoken, each with the span of its tokens. */
export function wordsOf(
  tokens: readonly number[],
  spans: readonly Span[],
  decode: (tokens: number[]) => string,
): Word[] {
  // The span of each UTF-16 unit of the text. A Chinese character may take three tokens.
  const places: Span[] = [];
  let text = "";
  for (let first = 0, last = 0; last < tokens.length; last++) {
    const piece = decode(tokens.slice(first, last + 1));
    if (piece.endsWith("\uFFFD") && last - first < 8) continue;
    text += piece;
    while (places.length < text.length)
      places.push({ from: (spans[first] as Span).from, to: (spans[last] as Span).to });
    first = last + 1;
  }
  const spoken = text.replace(DESCRIPTION, (description) => " ".repeat(description.length));

  const words: Word[] = [];
  let between = "";
  for (const { segment, index, isWordLike } of segmenter.segment(spoken)) {
    const before = words.at(-1);
    if (isWordLike) {
      const [{ from }, { to }] = [places[index] as Span, places[index + segment.length - 1] as Span];
      // "well-kept" and "10:30" are not to be cut, and Chinese may be cut between any two words.
      if (before && between === "" && /[\p{sc=Latin}\d][-:/]$/u.test(before.text)) {
        Object.assign(before, { text: before.text + segment, to });
      } else words.push({ text: (before ? between : ` ${between}`).replace(/\s+/g, " ") + segment, from, to });
      between = "";
    } else if (before && between === "" && !/^[\s\p{Ps}\p{Pi}]/u.test(segment)) before.text += segment;
    else between += segment;
  }
  const last = words.at(-1);
  if (last) last.text += between.trimEnd();
  return words;
}
