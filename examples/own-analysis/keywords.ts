import { defineExecutor } from "@fredica/core";
import { z } from "zod";

export const keywords = defineExecutor({
  type: "KEYWORDS",
  description: "Finds the commonest long words of an English text",
  effects: "none",
  // The studio makes the node's form from this schema.
  input: z.object({
    text: z.string().meta({ title: "Text", description: "What to read." }),
    count: z.int().min(1).default(5).meta({ title: "How many words" }),
  }),
  output: z.object({ words: z.array(z.string()), sentence: z.string() }),
  run({ text, count }) {
    const uses = new Map<string, number>();
    for (const word of text.toLowerCase().match(/[a-z]{5,}/g) ?? []) uses.set(word, (uses.get(word) ?? 0) + 1);
    const words = [...uses]
      .sort(([, first], [, second]) => second - first)
      .slice(0, count)
      .map(([word]) => word);
    return { words, sentence: words.length > 0 ? `It is about ${words.join(", ")}.` : "It has no long words." };
  },
});
