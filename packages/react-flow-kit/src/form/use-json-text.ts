import type { Json } from "@fredica/core/model";
import { useState } from "react";
import { isSame } from "../state/compare";

interface JsonText {
  text: string;
  /** Why the text does not parse. */
  fault: string | undefined;
  type(text: string): void;
}

/** A JSON value as text to edit. While the text does not parse, the last value stands. No text is no value. */
export function useJsonText(value: Json | undefined, onChange: (value: Json | undefined) => void): JsonText {
  const [draft, setDraft] = useState<{ text: string; means: Json | undefined; fault?: string }>();
  const type = (text: string): void => {
    let means: Json | undefined;
    try {
      means = text.trim() === "" ? undefined : JSON.parse(text);
    } catch (error) {
      setDraft({ text, means: value, fault: (error as Error).message });
      return;
    }
    setDraft({ text, means });
    onChange(means);
  };
  if (draft && isSame(draft.means, value)) return { text: draft.text, fault: draft.fault, type };
  return { text: JSON.stringify(value, null, 2) ?? "", fault: undefined, type };
}
