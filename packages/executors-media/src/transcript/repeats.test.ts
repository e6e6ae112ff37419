import { expect, it } from "vitest";
import { withoutRepeats } from "./repeats";

/** Cues that follow each other with no gap. */
const read = (seconds, markups) =>
  withoutRepeats(
    markups.map((markup, index) => ({
      start: index * seconds,
      end: (index + 1) * seconds,
      markup,
      text: markup.replace(/<.*?>/g, ""),
    })),
  ).map(({ start, end, text }) => `${start}-${end} ${text}`);

it.each([
  ["roll through three lines", 2, ["a", "a\nb", "a\nb\nc", "b\nc\nd"], ["0-2 a", "2-4 b", "4-6 c", "6-8 d"]],
  [
    "add a second line, then clear",
    1,
    ["a", "a\nb", "c", "c\nd", "e", "e\nf"],
    [..."abcdef"].map((line, at) => `${at}-${at + 1} ${line}`),
  ],
  ["grow by words", 1, ["the", "the cat", "the cat sat", "it purred"], ["0-3 the cat sat", "3-4 it purred"]],
  ["grow by characters", 1, ["你", "你好", "你好吗"], ["0-3 你好吗"]],
  ["roll and grow", 1, ["the", "the cat", "the cat\nsat", "the cat\nsat down"], ["0-2 the cat", "2-4 sat down"]],
  ["highlight each word", 1, ["<u>the</u> cat", "the cat", "the <u>cat</u>"], ["0-3 the cat"]],
  ["are drawn again in each frame", 0.04, Array(50).fill("the cat"), ["0-2 the cat"]],
])("gives once the text of captions that %s", (_, seconds, markups, expected) =>
  expect(read(seconds, markups)).toEqual(expected),
);

it.each([
  [["No.", "No.", "No."]],
  [["<v Ann>Good night", "<v Bob>Good night"]],
  [["I said", "I said stop", "Why?"]],
  [["Ready?\nGo", "Go\nFaster", "Done"]],
])("keeps what is said again in %j", (markups) => {
  expect(read(1, markups)).toEqual(markups.map((text, at) => `${at}-${at + 1} ${text.replace(/<.*?>/, "")}`));
});
