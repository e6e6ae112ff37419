const IDEOGRAPH = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const LETTER = String.raw`(?:(?![${IDEOGRAPH}])[\p{L}\p{N}\p{M}])`;
const WORD = new RegExp(String.raw`[${IDEOGRAPH}]|${LETTER}+(?:(?:['’-]|(?<=\d)[.,:](?=\d))${LETTER}+)*`, "gu");
const NEEDS_DICTIONARY = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const UNSPACED = new RegExp(String.raw`[${IDEOGRAPH}\u3000-\u303f\uff00-\uff60]`, "u");

let segmenter: Intl.Segmenter | undefined;

/** Each Chinese or Japanese character is a word. Thai and its like are not cut into words. */
export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Counts as word processors do: each Chinese or Japanese character is a word, and punctuation is none. */
export function countWords(text: string): number {
  let count = 0;
  for (const [word] of text.matchAll(WORD)) {
    if (NEEDS_DICTIONARY.test(word)) {
      segmenter ??= new Intl.Segmenter(undefined, { granularity: "word" });
      // The segmenter's time grows with the square of the length.
      for (const [phrase] of word.matchAll(/.{1,500}/gu)) count += [...segmenter.segment(phrase)].length;
    } else count++;
  }
  return count;
}

/** Whether a character is Chinese or Japanese, or their punctuation. */
export function isUnspaced(character: string): boolean {
  return UNSPACED.test(character);
}

/** Joins words with spaces, but puts none between two Chinese or Japanese characters. */
export function joinWords(words: readonly string[]): string {
  const touches = (word: string, before = " ") => isUnspaced(before.slice(-1)) && isUnspaced(word.charAt(0));
  return words.map((word, index) => (index === 0 || touches(word, words[index - 1]) ? word : ` ${word}`)).join("");
}
