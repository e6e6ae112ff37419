import { isObject } from "@fredica/core/internal";
import { z } from "zod";

/** A payload that refuses unknown fields. `null` and `""` count as absent, since templates and forms give those. */
export function payloadSchema<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess(withoutBlanks, z.strictObject(shape));
}

function withoutBlanks(payload: unknown): unknown {
  if (!isObject(payload)) return payload;
  return Object.fromEntries(Object.entries(payload).filter(([, value]) => value !== null && value !== ""));
}

export const overwriteField = z
  .boolean()
  .default(false)
  .describe("Also replace a file that no workflow wrote, or that was edited since.");
