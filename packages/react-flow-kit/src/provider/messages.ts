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

/** One text in each language, for a table that is not a component's own. */
export type Words = readonly [en: string, zh: string];

export function useWords(): (words: Words) => string {
  const isChinese = useKit().locale === "zh-CN";
  return ([en, zh]) => (isChinese ? zh : en);
}
