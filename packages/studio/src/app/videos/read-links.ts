const BILIBILI_ID = /^(bv[\da-z]{10}|av\d+)$/i;
const FULL_PATH = /^(\/|[a-z]:[\\/]|\\\\)/i;
/** A name alone, such as talk.mp4, is more likely a file's than a site's. */
const BARE_LINK = /^(([\p{L}\d-]+\.)+[\p{L}\d-]+|localhost)(:\d+)?\/|^www\./iu;
/** Apps share a link with its title around it, and Chinese has no space before its punctuation. */
const LINK_IN_TEXT = /https?:\/\/[^\s，。；！、】）》”]+/gi;

/** The links, Bilibili ids and paths on the server that were pasted, and the first line that has none. */
export function readLinks(text: string): { sources: string[]; unreadable: string | undefined } {
  const lines = text.split("\n").map((line) => line.trim());
  const read = lines.map(sourcesIn);
  return { sources: [...new Set(read.flatMap((found) => found ?? []))], unreadable: lines[read.indexOf(undefined)] };
}

function sourcesIn(line: string): string[] | undefined {
  if (FULL_PATH.test(line)) return [line];
  const words = line.split(/\s+/).filter(Boolean);
  const found = words.flatMap((word) => {
    if (BILIBILI_ID.test(word)) return word;
    return BARE_LINK.test(word) ? `https://${word}` : (word.match(LINK_IN_TEXT) ?? []);
  });
  return words.length > 0 && found.length === 0 ? undefined : found;
}
