import { expect, it } from "vitest";
import { readFields } from "./inputs";

const schema = { properties: { zip: { type: "string" }, count: { type: "integer" } } };

it.each([
  [["count=1,000"], '"count" must be a whole number, not "1,000"'],
  [["count="], "must be a whole number"],
  [["count=12345678901234567891"], "more digits"],
  [["zip=1", "zip=2"], "given 2 times"],
  [["cuont=1"], 'no input "cuont". It takes "zip", "count"'],
  [["count"], "name=value"],
])("refuses %j", (pairs, message) => {
  expect(() => readFields(pairs, schema, "The workflow")).toThrow(message);
});
