import { expect, test } from "vitest";
import { killWorkers } from "./kills.js";

test("two workers on one SQLite file lose nothing and repeat nothing, through kill -9", async () => {
  const { violations, interrupted, answers, effects, grants, folder } = await killWorkers({ kills: 10, seed: 1 });
  expect(violations, `The evidence is in ${folder}`).toEqual([]);
  expect(interrupted, "The kills must have hit running tasks").toBeGreaterThan(0);
  expect(Math.min(answers, effects, grants), "The runs must have used each feature").toBeGreaterThan(0);
}, 120_000);
