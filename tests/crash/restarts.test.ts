import { expect, test } from "vitest";
import { restartDatabase } from "./restarts.js";

test("two workers on PostgreSQL lose nothing and repeat nothing, through restarts and cuts", async () => {
  const { violations, outages, answers, effects, grants, folder } = await restartDatabase({ restarts: 4, seed: 1 });
  expect(violations, `The evidence is in ${folder}`).toEqual([]);
  expect(outages, "The workers must have noticed").toBeGreaterThan(0);
  expect(Math.min(answers, effects, grants), "The runs must have used each feature").toBeGreaterThan(0);
}, 240_000);
