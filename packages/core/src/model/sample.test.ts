import { expect, test } from "vitest";
import { z } from "zod";
import { sampleOf } from "./sample";

const tree = z.object({
  name: z.string(),
  get children() {
    return z.array(tree);
  },
});

test.each(
  Object.entries({
    texts: z.object({
      a: z.string().min(20),
      b: z.string().max(2),
      c: z.url(),
      d: z.email(),
      e: z.iso.datetime(),
      f: z.uuid(),
      g: z.iso.date(),
    }),
    numbers: z.tuple([
      z.int(),
      z.number().min(0).max(0.5),
      z.int().negative(),
      z.number().gt(0).lt(1),
      z.number().gt(10),
      z.number().negative(),
      z.int().max(0),
    ]),
    choices: z.object({
      a: z.enum(["x", "y"]),
      b: z.literal(3),
      c: z.string().nullable(),
      d: z.union([z.null(), z.boolean()]),
    }),
    arrays: z.object({
      a: z.array(z.object({ n: z.number() })).min(3),
      b: z.array(z.string()).max(0),
      c: z.record(z.string(), z.int()),
    }),
    both: z.object({ a: z.string() }).and(z.object({ b: z.int() })),
    tree,
  }),
)("a sample fits its schema: %s", (_name, schema) => {
  const sample = sampleOf(z.toJSONSchema(schema));
  expect(schema.safeParse(sample).error).toBeUndefined();
});

test("what a schema states is preferred, and optional fields and one element are there", () => {
  const properties = {
    a: { type: "string", default: "d" },
    b: { examples: [false] },
    c: { type: "array", items: { type: "integer" } },
  };
  expect(sampleOf({ properties })).toEqual({ a: "d", b: false, c: [1] });
});

test("a schema cannot ask for a huge sample", () => {
  let schema = { type: "string", minLength: 1e9 };
  for (let depth = 0; depth < 20; depth++) schema = { type: "array", minItems: 1e9, items: schema };
  expect(JSON.stringify(sampleOf(schema)).length).toBeLessThan(2_000_000);
});

test("follows a $ref whose name is escaped", () => {
  const $defs = { "a/b": { const: 1 }, "Page<Item>": { const: 2 } };
  const prefixItems = [{ $ref: "#/$defs/a~1b" }, { $ref: "#/$defs/Page%3CItem%3E" }];
  expect(sampleOf({ type: "array", prefixItems, $defs })).toEqual([1, 2]);
});
