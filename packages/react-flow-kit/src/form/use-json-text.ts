import { InexactNumberError, type Json, parseExactJson } from "@fredica/core/model";
import { useState } from "react";
import { isSame } from "../state/compare";

interface JsonText {
  text: string;
  /** Why the text does not parse. */
  fault: string | undefined;
  /** The fault is a number that would change. */
  isInexact: boolean;
  type(text: string): void;
}

/** A JSON value as text to edit. While the text does not parse, the last value stands. No text is no value. */
export function useJsonText(value: Json | undefined, onChange: (value: Json | undefined) => void): JsonText {
  const [draft, setDraft] = useState<{ text: string; means: Json | undefined; fault?: Error }>();
  const type = (text: string): void => {
    let means: Json | undefined;
    try {
      means = text.trim() === "" ? undefined : parseExactJson(text);
    } catch (error) {
      setDraft({ text, means: value, fault: error as Error });
      return;
    }
    setDraft({ text, means });
    onChange(means);
  };
  if (draft && isSame(draft.means, value)) {
    return {
      text: draft.text,
      fault: draft.fault?.message,
      isInexact: draft.fault instanceof InexactNumberError,
      type,
    };
  }
  return { text: JSON.stringify(value, null, 2) ?? "", fault: undefined, isInexact: false, type };
}
