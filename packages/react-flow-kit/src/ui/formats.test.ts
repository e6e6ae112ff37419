import { expect, onTestFinished, test, vi } from "vitest";
import { formatsFor } from "./formats";

test.each([
  [0.0124, "12ms"],
  [3.25, "3.3s"],
  [125, "2m 5s"],
  [7380, "2h 3m"],
  [90_000, "1d 1h"],
  [-2, "0ms"],
])("%d seconds are %s", (seconds, text) => expect(formatsFor("en").duration(seconds)).toBe(text));

test.each([
  [0, "0 B"],
  [1500, "1.5 kB"],
  [8e9, "8 GB"],
])("%d bytes are %s", (count, text) => expect(formatsFor("en").bytes(count)).toBe(text));

test.each([
  [3, "in 3 hours"],
  [25, "tomorrow"],
  [30, "in 2 days"],
  [-30, "yesterday"],
  [-46, "2 days ago"],
])("at 9 in the evening, %d hours on is %s", (hours, text) => {
  vi.setSystemTime(new Date(2030, 0, 15, 21));
  onTestFinished(() => vi.useRealTimers());
  expect(formatsFor("en").relative(Date.now() / 1000 + hours * 3600)).toBe(text);
});
