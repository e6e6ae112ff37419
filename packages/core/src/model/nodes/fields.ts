import * as z from "zod";
import { isObject, type Json, type JsonObject, type JsonSchema } from "../json";

// The fields that several kinds of node have. Editors show each field's description.

/** An id that a host chooses. Databases cannot keep NUL or half a surrogate pair in a key. */
export const identifierSchema = z
  .string()
  .regex(/^[^\p{Cc}\p{Cs}]{1,256}$/u, "must be 1 to 256 characters, with no control character");

// A definition has been through JSON before it gets here, so these need not walk their values again.
export const json = z.unknown() as z.ZodType<Json>;
export const jsonObject = json.refine(isObject, "must be an object").meta({ type: "object" }) as z.ZodType<JsonObject>;
export const jsonSchema = json
  .refine((value) => isObject(value) || typeof value === "boolean", "must be a JSON Schema")
  .meta({ type: ["object", "boolean"] }) as z.ZodType<JsonSchema>;
export const name = z.string().min(1);

export const everyNode = {
  id: z.string().describe("What edges and templates call it"),
  label: z.string().optional(),
  join: z
    .enum(["any", "all"])
    .optional()
    .describe("Whether it runs when any edge into it is taken, or only when all are. It waits until each is decided"),
  position: z.strictObject({ x: z.number(), y: z.number() }).optional(),
  locked: z.boolean().optional(),
  metadata: jsonObject.optional(),
};

export const payloadOf = (purpose: string): z.ZodOptional<typeof json> =>
  json.optional().describe(`${purpose}. A placeholder, which starts with %, reads an input or an earlier result`);

export const repeatable = {
  for_each: z
    .union([z.string(), z.array(json)], 'must be a template that gives an array, such as "%inputs.files%"')
    .optional()
    .describe("A list, or a placeholder that gives one. The node runs once for each element, which it reads as %item%"),
  max_parallel: z
    .int()
    .positive()
    .optional()
    .describe("How many items run at once. Without it, only the engine limits them"),
};
