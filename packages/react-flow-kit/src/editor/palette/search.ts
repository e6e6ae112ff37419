interface Searchable {
  label: string;
  keywords?: string;
  detail?: string;
}

/** The items that hold every word of the query, those that have it in their name first. */
export function search<Item extends Searchable>(items: readonly Item[], query: string): Item[] {
  const plain = (text: string): string => text.toLowerCase().replaceAll("_", " ");
  const phrase = plain(query).trim();
  const words = phrase.split(/\s+/);
  const holdsAll = (...texts: (string | undefined)[]): boolean =>
    words.every((word) => plain(texts.join(" ")).includes(word));
  const rankOf = ({ label, keywords }: Item): number =>
    [
      [label, keywords ?? label].map(plain).includes(phrase),
      plain(label).startsWith(phrase),
      holdsAll(label, keywords),
      true,
    ].indexOf(true);
  if (phrase === "") return [...items];
  return items.filter((item) => holdsAll(item.label, item.keywords, item.detail)).sort((a, b) => rankOf(a) - rankOf(b));
}
