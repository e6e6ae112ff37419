import { expect, test } from "vitest";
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
