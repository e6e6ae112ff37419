import type { MergeNotes } from "./merge";
import { useTexts } from "./messages";

/** Words all that a merge does besides keeping both sides' changes, as sentences. */
export function useMergeNotes(): (notes: MergeNotes) => string[] {
  const texts = useTexts();
  return ({ clashes, kept, renamed }) => {
    const notes: [(list: string) => string, string[]][] = [
      [texts.clashes, clashes],
      [texts.keptThough, kept],
      [texts.renamed, renamed.map((names) => names.join(" → "))],
    ];
    return notes.flatMap(([say, names]) => (names.length > 0 ? say([...new Set(names)].join(", ")) : []));
  };
}
