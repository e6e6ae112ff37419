import { type Locale, useKit } from "./fredica-provider";

/** Gives a hook for a folder's texts. A text with values in it is a function. Each language must have every text. */
export function defineMessages<Texts extends object>(
  dictionary: { en: Texts } & Record<Exclude<Locale, "en">, NoInfer<Texts>>,
): () => Texts {
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once for each module, never in a render
  return function useTexts() {
    return dictionary[useKit().locale] ?? dictionary.en;
  };
}
