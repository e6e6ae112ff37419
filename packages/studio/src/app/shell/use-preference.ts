import { useState } from "react";

/** A choice that this browser remembers. */
export function usePreference<Value extends string>(
  name: string,
  choices: readonly Value[],
  fallback: Value,
): [Value, (value: Value) => void] {
  const key = `fredica.${name}`;
  const [value, setValue] = useState(() => choices.find((choice) => choice === localStorage.getItem(key)) ?? fallback);
  const choose = (choice: Value): void => {
    setValue(choice);
    localStorage.setItem(key, choice);
  };
  return [value, choose];
}
