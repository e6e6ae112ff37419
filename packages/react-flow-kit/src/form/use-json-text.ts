import { InexactNumberError, type Json, parseExactJson } from "@fredica/core/model";
import { useEffect, useState } from "react";
import { isSame } from "../state/compare";
import { useUnapplied } from "./unapplied-texts";

interface JsonText {
  text: string;
  /** Why the text does not parse. */
  fault: string | undefined;
  /** The fault is a number that would change. */
  isInexact: boolean;
  type(text: string): void;
}

export interface Notation {
  /** Throws if the text is unfinished. */
  parse(text: string): Json;
  format(value: Json): string;
}

const JSON_NOTATION: Notation = { parse: parseExactJson, format: (value) => JSON.stringify(value, null, 2) };

/** A JSON value as text to edit. While the text does not parse, the last value stands. No text is no value. */
export function useJsonText(
  value: Json | undefined,
  onChange: (value: Json | undefined) => void,
  { name, label }: { name: string; label: string },
  { parse, format } = JSON_NOTATION,
): JsonText {
  const [applied, setApplied] = useState<{ text: string; means: Json | undefined }>();
  const [unapplied, setUnapplied] = useUnapplied(name);
  // The value has changed in some other way, as by an undo.
  const isOvertaken = unapplied && !isSame(unapplied.means, value);
  useEffect(() => {
    if (isOvertaken) setUnapplied();
  });
  const type = (text: string): void => {
    let means: Json | undefined;
    try {
      means = text.trim() === "" ? undefined : parse(text);
    } catch (error) {
      setUnapplied({ label, text, means: value, fault: error as Error });
      return;
    }
    setApplied({ text, means });
    setUnapplied();
    onChange(means);
  };
  if (unapplied && !isOvertaken) {
    const { text, fault } = unapplied;
    return { text, fault: fault.message, isInexact: fault instanceof InexactNumberError, type };
  }
  const written = value === undefined ? "" : format(value);
  return {
    text: applied && isSame(applied.means, value) ? applied.text : written,
    fault: undefined,
    isInexact: false,
    type,
  };
}
