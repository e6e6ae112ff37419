import { expect, it } from "vitest";
import { LIST_NOTATION } from "./for-each-field";

it.each([
  ['["a", { "b": 1 }]', ["a", { b: 1 }]],
  ["Ada, Grace，林", ["Ada", "Grace", "林"]],
  ["Paris, France\nRome, Italy\n", ["Paris, France", "Rome, Italy"]],
  ["1, 2", [1, 2]],
  ["%inputs.a%, %inputs.b%", ["%inputs.a%", "%inputs.b%"]],
  ['%inputs.a ?? ["x", "y"]%', '%inputs.a ?? ["x", "y"]%'],
  ["%inputs.", "%inputs."],
])("reads %j", (text, list) => expect(LIST_NOTATION.parse(text)).toEqual(list));
