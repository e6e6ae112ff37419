import { expect, it } from "vitest";
import { user } from "../../test/command";
import { readFields, readInputs } from "./inputs";

const schema = { properties: { zip: { type: "string" }, count: { type: "integer" }, ids: { type: "array" } } };

it("types each value by the schema", () => {
  const properties = {
    ...schema.properties,
    loud: { anyOf: [{ type: "boolean" }, { type: "null" }] },
    sizes: { type: "array", items: { $ref: "#/$defs/size" } },
    tags: { type: "array" },
    options: { type: "object" },
    level: { enum: [1, 2] },
  };
  const pairs = [
    "zip=007",
    "count=08",
    "loud=False",
    "sizes=1.5",
    "sizes=2",
    'tags=["a"]',
    'options={"a":1}',
    "level=2",
  ];
  const wanted = { zip: "007", count: 8, loud: false, sizes: [1.5, 2], tags: ["a"], options: { a: 1 }, level: 2 };
  expect(readFields(pairs, { properties, $defs: { size: { type: "number" } } }, "The workflow")).toEqual(wanted);
});

it("refuses an item that fits no level of a list that holds itself", () => {
  const tree = { anyOf: [{ type: "number" }, { type: "array", items: { $ref: "#/properties/tree" } }] };
  expect(() => readFields(["tree=leaf"], { properties: { tree } }, "The workflow")).toThrow("must be a number or");
});

it("refuses a mistyped name in a file, unless the schema takes more", async () => {
  const { write } = user();
  const inputFile = write("inputs.yaml", "cuont: 1");
  await expect(readInputs({ inputFile }, { input_schema: schema })).rejects.toThrow('no input "cuont"');
  const input_schema = { ...schema, additionalProperties: true };
  expect(await readInputs({ inputFile }, { input_schema })).toEqual({ cuont: 1 });
});

it.each([
  [["count=1,000"], '"count" must be a whole number, not "1,000"'],
  [["count="], "must be a whole number"],
  [["count=12345678901234567891"], "more digits"],
  [["count=+7310459921837465123"], "more digits"],
  [["count=7.310459921837465123e18"], "more digits"],
  [["ids=[1, 7310459921837465123]"], "7310459921837465123 has more digits"],
  [["zip=1", "zip=2"], "given 2 times"],
  [["cuont=1"], 'no input "cuont". It takes "zip", "count"'],
  [["count"], "name=value"],
  [['{"zip": "a=b"}'], "--input-file"],
])("refuses %j", (pairs, message) => {
  expect(() => readFields(pairs, schema, "The workflow")).toThrow(message);
});
