import { expect, it } from "vitest";
import { nameOfKeystroke } from "./keys";

it.each([
  [{ key: "Z", code: "KeyZ", metaKey: true, shiftKey: true }, "Mod+Shift+Z"],
  [{ key: "z", code: "KeyY", ctrlKey: true }, "Mod+Z"],
  [{ key: "я", code: "KeyZ", ctrlKey: true }, "Mod+Z"],
  [{ key: "?", code: "Slash", shiftKey: true }, "?"],
  [{ key: "ArrowUp", code: "ArrowUp", shiftKey: true }, "Shift+ArrowUp"],
])("names %j", (keystroke, name) => {
  expect(nameOfKeystroke(keystroke)).toBe(name);
});
