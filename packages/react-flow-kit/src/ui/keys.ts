type Keystroke = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">;

/** A keystroke as commands name it, such as "Mod+Shift+Z". Mod is Control or Command. */
export function nameOfKeystroke({ key = "", code = "", ctrlKey, metaKey, shiftKey, altKey }: Keystroke): string {
  // A layout with another alphabet still has its shortcuts where the Latin letters would be.
  const letter = /^\p{L}$/u.test(key) ? (/^[a-z]$/i.exec(key)?.[0] ?? /^Key(.)$/.exec(code)?.[1]) : undefined;
  // Shift is part of typing "?" or "+".
  const isSign = !letter && key.length === 1;
  const parts = [
    (ctrlKey || metaKey) && "Mod",
    altKey && "Alt",
    shiftKey && !isSign && "Shift",
    letter?.toUpperCase() ?? key,
  ];
  return parts.filter(Boolean).join("+");
}

/** As this machine's keyboard has it. */
export function showKeys(keys: string): string {
  const isApple = /Mac|iPhone|iPad/.test(globalThis.navigator?.userAgent ?? "");
  return keys.replace("Mod+", isApple ? "⌘" : "Ctrl+");
}
