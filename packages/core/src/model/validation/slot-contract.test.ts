import { expect, it } from "vitest";
import { validateDefinition } from "./validate";

const text = { type: "string" };
const object = (properties, more) => ({ type: "object", properties, ...more });
const wants = { anyOf: [object({ summary: text, topics: { type: "array" } }), text] };
const taskTypes = [
  { type: "ASK", effects: "none", output_schema: object({ answer: text, score: { type: "number" } }) },
];

function warningsOf(child, slot = {}) {
  const nodes = [
    { id: "s", type: "SUB_WORKFLOW", sub_def_id: "child", gives: object({ title: text }), wants, ...slot },
  ];
  const findSubWorkflow = () => ({ nodes: [{ id: "ask", type: "TASK", task_type: "ASK" }], edges: [], ...child });
  const { errors, warnings } = validateDefinition({ name: "w", nodes }, { taskTypes, findSubWorkflow });
  expect(errors).toEqual([]);
  return warnings.filter(({ code }) => code === "slot_unfit").map(({ message }) => message);
}

it.each([
  [{ summary: "%context.ask.answer%", extra: 1 }],
  ["%context.ask.answer%"],
  ["Said: %context.ask.score%"],
  ["%inputs.unknown%"],
])("takes the output %j", (output) => expect(warningsOf({ output })).toEqual([]));

it.each([
  [undefined, 'Give one of "summary", "topics"'],
  [{ result: "%context.ask.answer%" }, "none of the wanted fields"],
  ["%context.ask%", "none of the wanted fields"],
  [{ summery: "a", topics: [] }, 'Did you mean "summary"?'],
  [{ summary: "%context.ask.score%" }, "gives number where string is wanted"],
])("warns of the output %j", (output, words) =>
  expect(warningsOf({ output })).toEqual([expect.stringContaining(words)]),
);

it("goes by the output mapping where there is one", () => {
  expect(warningsOf({}, { output_mapping: { summary: "%sub.ask.answer%" } })).toEqual([]);
  expect(warningsOf({ output: "a" }, { output_mapping: "%sub.ask%" })).toHaveLength(1);
});

it("warns of an input that the slot does not give, or gives as another type", () => {
  const input_schema = object({ title: { type: "number" }, transcript: text, tone: { default: "dry" } });
  expect(warningsOf({ output: "a", input_schema }, { input_mapping: { title: "a" } })).toEqual([
    'Slot "s" gives string where number is wanted, in the input "title".',
    'Slot "s" does not give the input "transcript". It gives "title".',
  ]);
});
