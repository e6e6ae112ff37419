import { expect, it } from "vitest";
import { kindOfSchema, propertiesOf, withKind, withProperties } from "./schema-edits";

it("renames a field in its place and in required, and keeps every other keyword", () => {
  const schema = {
    type: "object",
    title: "T",
    properties: { a: { type: "string", minLength: 2 }, b: true },
    required: ["a", "unlisted"],
  };
  const [a, b] = propertiesOf(schema);
  const next = withProperties(schema, [{ ...a, name: "z" }, b]);
  expect(next).toEqual({ ...schema, properties: { z: schema.properties.a, b: true }, required: ["z", "unlisted"] });
  expect(Object.keys(next.properties)).toEqual(["z", "b"]);
});

it("drops the old kind's keywords when the kind changes", () => {
  expect(withKind({ type: "string", minLength: 2, description: "d" }, "number", false)).toEqual({
    type: "number",
    description: "d",
  });
});

it.each([{ anyOf: [] }, { $ref: "#" }, { type: ["string", "null"] }, { enum: [1] }, { name: "n", schema: {} }, false])(
  "leaves %j to the JSON view",
  (schema) => {
    expect(kindOfSchema(schema)).toBe("custom");
  },
);
