import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Fields } from "./fields";

const text = { type: "string" };
const tree = { type: "object", properties: { name: text, parent: { $ref: "#" } } };

test.each([
  ["any value", true, "kept"],
  ["a list of any values", { type: "array", items: true }, ["kept"]],
  ["a tuple", { type: "array", prefixItems: [text] }, ["kept"]],
  ["a list of choices", { type: "array", items: { enum: ["kept", "b"] }, uniqueItems: true }, ["kept"]],
  ["a list of files", { type: "array", items: { ...text, format: "data-url" } }, ["kept"]],
  ["a choice that is not offered", { enum: ["a"] }, "kept"],
  ["one of two types", { type: ["number", "string"] }, "kept"],
  ["one of two objects", { oneOf: [{ properties: { a: text } }, { properties: { b: text } }] }, { b: "kept" }],
  ["all of two objects", { allOf: [{ properties: { a: text } }, { properties: { b: text } }] }, { b: "kept" }],
  ["an object with a field of any value", { type: "object", properties: { a: true } }, { a: "kept" }],
  ["a reference to the root", tree, { name: "kept" }],
  ["a reference that leads nowhere", { $ref: "other.json" }, "kept"],
  ["a value of the wrong type", { type: "object", properties: { a: text } }, "kept"],
])("%s shows its value", (_name, field, value) => {
  for (const [schema, shown] of [
    [field, value],
    [{ type: "object", properties: { field } }, { field: value }],
  ]) {
    expect(renderToStaticMarkup(<Fields schema={schema} value={shown} label="Value" onChange={() => {}} />)).toContain(
      "kept",
    );
  }
});
