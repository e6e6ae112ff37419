import { describe, expect, it, vi } from "vitest";
import { compileJsonSchema } from "./json-schema";

const messages = async (schema, value) => (await compileJsonSchema(schema))(value).map(({ message }) => message);

describe("problems", () => {
  it.each([
    [{ properties: { n: { type: "number" } } }, { n: "1" }, "n must be a number"],
    [{ type: ["integer", "null"] }, "1", "the value must be an integer or null"],
    [{ required: ["constructor"] }, {}, "constructor is required"],
    [{ additionalProperties: false }, { extra: 1 }, "extra is not allowed"],
    [{ items: { enum: ["a", 1] } }, ["a", 2], '[1] must be one of "a", 1'],
    [{ propertyNames: { maxLength: 1 } }, { ab: 1 }, "the name ab must not have more than 1 characters"],
    [{ pattern: "^a\\_b$" }, "x", 'the value must match pattern "^a\\_b$"'],
    [{ $async: true, type: "string" }, 1, "the value must be a string"],
    [
      { uniqueItems: true },
      [{ a: 1, b: 2 }, 1, { b: 2, a: 1 }],
      "the value must not repeat an item (0 and 2 are equal)",
    ],
    [
      { anyOf: [{ type: "string" }, { required: ["a"] }] },
      {},
      "the value fits none of its allowed forms: the value must be a string, or a is required",
    ],
    [{ items: [{ type: "string" }] }, [1], "[0] must be a string"],
    [{ $schema: "http://json-schema.org/draft-07/schema#", items: [{ const: 2 }] }, [1], "[0] must be 2"],
    [{ $schema: "https://json-schema.org/draft/2020-12/schema", prefixItems: [{ const: 2 }] }, [1], "[0] must be 2"],
    [
      { $defs: { text: { type: "string" } }, oneOf: [{ $ref: "#/$defs/text" }, { type: "null" }] },
      1,
      "the value fits none of its allowed forms: the value must be a string, or the value must be null",
    ],
    [
      { oneOf: [{ type: "null" }, { minimum: 0 }, { maximum: 2 }] },
      1,
      "the value must fit only one of its allowed forms",
    ],
    [
      { $schema: "http://json-schema.org/draft-04/schema#", minimum: 0, exclusiveMinimum: true },
      0,
      "the value must be > 0",
    ],
    [{ properties: { default: { maximum: 5, exclusiveMaximum: true } } }, { default: 5 }, "default must be < 5"],
    [{ items: [{ minimum: 1, exclusiveMinimum: false }] }, [0], "[0] must be >= 1"],
    [{ properties: { exclusiveMinimum: false } }, { exclusiveMinimum: 1 }, "exclusiveMinimum is not allowed"],
    [{ const: { exclusiveMinimum: false } }, {}, 'the value must be {"exclusiveMinimum":false}'],
    [false, 1, "the value is not allowed"],
  ])("%j refuses %j", async (schema, value, message) => {
    expect(await messages(schema, value)).toEqual([message]);
  });

  it("gives paths with numbers for positions only", async () => {
    const check = await compileJsonSchema({ additionalProperties: { items: { properties: { 0: false } } } });
    expect(check({ "a/b": [{ 0: 1 }] })[0].path).toEqual(["a/b", 0, "0"]);
  });

  it("gives a bounded number", async () => {
    expect(await messages({ items: { type: "string" } }, Array(100).fill(1))).toHaveLength(20);
    expect(await messages({ items: { type: "string" } }, Array(1e6).fill(1))).toEqual(["[0] must be a string"]);
  });
});

describe("schemas", () => {
  it("tolerates editor hints in silence", async () => {
    const warn = vi.spyOn(console, "warn");
    expect(await messages({ id: "x", type: "string", format: "path", "x-widget": "file" }, "a")).toEqual([]);
    expect(warn).not.toHaveBeenCalled();
  });

  it("fills defaults only when asked, under any name", async () => {
    const schema = { required: ["constructor"], properties: { n: { default: [1] }, constructor: { default: "c" } } };
    const value = {};
    (await compileJsonSchema(schema))(value);
    expect(Object.keys(value)).toEqual([]);
    expect((await compileJsonSchema(schema, { applyDefaults: true }))(value)).toEqual([]);
    expect(JSON.stringify(value)).toBe('{"n":[1],"constructor":"c"}');
  });

  it("never writes a default to a prototype", async () => {
    const schema = JSON.parse('{"properties":{"__proto__":{"default":{},"properties":{"polluted":{"default":1}}}}}');
    (await compileJsonSchema(schema, { applyDefaults: true }))({});
    expect({}.polluted).toBeUndefined();
  });

  it("keeps schemas with one $id apart", async () => {
    const $id = "https://example.com/a";
    expect(await messages({ $id, type: "string" }, "a")).toEqual([]);
    expect(await messages({ $id, type: "number" }, 1)).toEqual([]);
    await expect(compileJsonSchema({ $ref: $id })).rejects.toThrow("can't resolve reference");
  });

  it("keeps recent checks, and lets old ones go", async () => {
    const first = await compileJsonSchema({ const: "first" });
    expect(await compileJsonSchema({ const: "first" })).toBe(first);
    for (let n = 0; n < 256; n++) await compileJsonSchema({ const: n });
    expect(await compileJsonSchema({ const: "first" })).not.toBe(first);
  });

  it.each([
    [{ properties: { a: { type: "text" } } }, "properties.a.type must be one of"],
    [{ required: "a" }, "required must be an array"],
    [{ pattern: "(" }, "Invalid regular expression"],
    [{ $schema: "other" }, "$schema must be"],
    [null, "must be an object"],
    [{ description: "x".repeat(2 ** 20) }, "too large"],
  ])("rejects invalid schema %#", async (schema, message) => {
    await expect(compileJsonSchema(schema)).rejects.toThrow(message);
  });
});

describe("costly schemas", () => {
  const bait = `${"a".repeat(50)}!`;

  it("stops a pattern that backtracks, and still works after it", async () => {
    expect(await messages({ pattern: "^(a+)+$" }, bait)).toEqual([expect.stringContaining("simplify its pattern")]);
    expect(await messages({ pattern: "^(a+)+$" }, "aa")).toEqual([]);
    expect(await messages({ patternProperties: { "^(a+)+$": false } }, { [bait]: 1 })).toEqual([
      expect.stringContaining("simplify its patternProperties"),
    ]);
  });

  it("stops references that double or never end", async () => {
    const $defs = { 50: { type: "number" } };
    for (let n = 0; n < 50; n++) $defs[n] = { allOf: Array(2).fill({ $ref: `#/$defs/${n + 1}` }) };
    expect(await messages({ $defs, $ref: "#/$defs/0" }, 1)).toEqual([expect.stringContaining("$ref")]);
    expect(await messages({ allOf: [{ $ref: "#" }] }, 1)).toEqual([expect.stringContaining("$ref")]);
  });

  it("accepts a long list of unique objects", async () => {
    const items = Array.from({ length: 20_000 }, (_, n) => ({ n }));
    expect(await messages({ uniqueItems: true }, items)).toEqual([]);
  });

  it("refuses a schema that is too slow to compile", async () => {
    const allOf = Array(50_000).fill({ required: ["a"] });
    await expect(compileJsonSchema({ allOf })).rejects.toThrow("Not a usable JSON Schema");
  });
});
