import { useState } from "react";

/** Storage that is blocked or full throws, and the studio must work without it. */
function ifStorageAllows<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** A choice that this browser remembers. */
export function usePreference<Value extends string>(
  name: string,
  choices: readonly Value[],
  fallback: Value,
): [Value, (value: Value) => void] {
  const key = `fredica.${name}`;
  const [value, setValue] = useState(
    () => choices.find((choice) => choice === ifStorageAllows(() => localStorage.getItem(key))) ?? fallback,
  );
  const choose = (choice: Value): void => {
    setValue(choice);
    ifStorageAllows(() => localStorage.setItem(key, choice));
  };
  return [value, choose];
}
