import { describe, expect, test } from "vitest";
import { drawn } from "../../test/harness";
import { checkNetwork } from "./check";
import { contractOf } from "./contract";
import { contentOf } from "./network";

const TASK_TYPES = [{ type: "COUNT", output_schema: { type: "object", properties: { total: { type: "integer" } } } }];
const NODES = [
  { id: "count", type: "TASK", task_type: "COUNT" },
  { id: "each", type: "TASK", task_type: "COUNT", for_each: "%inputs.list%" },
  { id: "ported", type: "TASK", task_type: "COUNT", outputs: [{ name: "ok", schema: { type: "boolean" } }] },
  { id: "merge", type: "MERGE", payload_tpl: { sum: "%context.count.total%" } },
  { id: "ask", type: "WAIT", signal_schema: { properties: { yes: { type: "boolean" } } } },
  { id: "free", type: "TASK", task_type: "OTHER" },
];
const needs = (properties, required = Object.keys(properties)) => ({ input_schema: { properties, required } });

/** A workflow that is not listed takes anything and gives anything. */
function check(network, workflows = {}) {
  const find = (id) =>
    id === "gone"
      ? undefined
      : contractOf({ id, name: id, version: 1, nodes: NODES, output: "%context.free%", ...workflows[id] }, TASK_TYPES);
  return checkNetwork(contentOf(network), find);
}
const brief = ({ errors }) => errors.map(({ code, element_id, field }) => `${code} ${element_id}.${field}`);
const LINE = drawn("a", "on: a > b");

describe("an output's fit", () => {
  const fit = (value, schema) => check(LINE, { on: { output: { x: value, go: 1 } }, b: needs({ x: schema }) }).errors;

  test.each([
    ["%context.count.total%", { type: "string" }, "gives number where string is wanted"],
    ["%context.merge.sum%", { type: "string" }, "gives number"],
    ["%context.each%", { type: "object" }, "gives array"],
    ["%context.ported.ok%", { type: "string" }, "gives boolean"],
    ["%context.ask.yes%", { type: "string" }, "gives boolean"],
    ["%context.count.total ?? null%", { type: "string" }, "gives number or null"],
    ["Total: %context.count.total%", { type: "number" }, "gives string"],
    ["red", { enum: ["green"], type: "string" }, "none of the values"],
    [{ a: { b: 1 } }, { properties: { a: { required: ["c"] } } }, 'gives no field "c", in its field "a"'],
  ])("%j does not fit %j", (value, schema, words) => {
    const [error, ...more] = fit(value, schema);
    expect(error).toMatchObject({
      code: "input_type_mismatch",
      element_kind: "point",
      element_id: "b",
      field: "x",
      from: { element_kind: "link", element_id: "on" },
      path: ["points", 1, "workflow_def_id"],
      entry_ids: ["in"],
    });
    expect([error.message, more]).toEqual([expect.stringContaining(words), []]);
  });

  test.each([
    ["%context.count.total%", { type: "number" }],
    ["%context.free.anything%", { type: "number" }],
    ['%context.free.x ?? ""%', { type: "number" }],
    ['%context.count.total ?? ""%', { type: "number" }],
    [{ a: 1 }, { required: ["a", "b"], properties: { b: { default: 1 } } }],
  ])("%j may fit %j", (value, schema) => expect(fit(value, schema)).toEqual([]));
});

describe("a required input", () => {
  const closed = { in: { output: { topic: "x" } }, on: { output: { draft: "x", none: null } } };
  const text = { type: "string" };

  test("may come from the message, the context, a default or the replies", () => {
    const b = needs({ draft: text, topic: text, tone: { default: "dry" }, network_outputs: { type: "array" } });
    expect(brief(check(LINE, { ...closed, b }))).toEqual([]);
  });

  test("that nothing gives is named, with the nearest field", () => {
    const result = check(LINE, { ...closed, b: needs({ drafts: text, none: text, extra: text }, ["drafts", "none"]) });
    expect(brief(result)).toEqual(["input_unfilled b.drafts", "input_unfilled b.none"]);
    expect(result.errors[0].message).toBe(
      'The point "b" needs the input "drafts", which is not in the output of the link "on" or the entry "in". Did you mean "draft"?',
    );
  });

  test("is checked for each sender", () => {
    const network = drawn("a", "on: a > b", "also: a > b");
    const { errors } = check(network, { ...closed, also: { output: { other: 1 } }, b: needs({ draft: text }) });
    expect(errors.map(({ from }) => from.element_id)).toEqual(["also"]);
  });

  test("is checked against each entry's own context", () => {
    const network = { ...LINE, entries: [...LINE.entries, { id: "bare", workflow_def_id: "on", target_id: "a" }] };
    const result = check(network, { ...closed, b: needs({ topic: text }) });
    expect(result.entries.map(({ can_start }) => can_start)).toEqual([true, false]);
    expect(result.errors[0].entry_ids).toEqual(["bare"]);
  });

  test("is no concern of a sender that always ends its path", () => {
    expect(brief(check(LINE, { ...closed, on: { output: {} }, b: needs({ x: text }) }))).toEqual([]);
  });

  test("network_outputs must take an array", () => {
    expect(brief(check(LINE, { b: needs({ network_outputs: text }) }))).toEqual([
      "input_type_mismatch b.network_outputs",
    ]);
  });
});

test("an element that passes something on needs an output with fields", () => {
  const network = drawn("a", "on: a > b", "out: a > in");
  const workflows = {
    a: { output: undefined },
    on: { output: "text" },
    b: { output: undefined },
    out: { output: "text" },
  };
  expect(brief(check(network, workflows))).toEqual(["output_missing a.output", "output_not_object on.output"]);
});

test("every fault of the wiring is reported at once, with the entries that it blocks", () => {
  const result = check({
    name: "Tangle",
    entries: [
      { id: "in", workflow_def_id: "w", target_id: "writer" },
      { id: "loose", workflow_def_id: "w", target_id: "in" },
      { id: "off", workflow_def_id: "w", target_id: "fine", enabled: false },
    ],
    points: [{ id: "writer" }, { id: "fine", workflow_def_id: "w" }, { id: "x", workflow_def_id: "gone" }],
    links: [
      { id: "typo", workflow_def_id: "w", source_id: "writer", target_id: "writre" },
      { id: "wrong", workflow_def_id: "w", source_id: "in", target_id: "fine" },
      { id: "twin", workflow_def_id: "w", source_id: "x", target_id: "x" },
      { id: "twin", workflow_def_id: "w", source_id: "x", target_id: "x" },
      { id: "fine", workflow_def_id: "w", source_id: "fine", target_id: "in" },
    ],
  });
  expect(result.errors.map(({ code, element_id, entry_ids }) => [code, element_id, ...entry_ids].join(" "))).toEqual([
    "workflow_missing writer in",
    "invalid_target typo in",
    "invalid_source wrong in",
    "invalid_target loose loose",
    "unknown_workflow x",
    "duplicate_id twin",
  ]);
  expect(result.errors[1].message).toContain('Did you mean "writer"?');
  expect(result.warnings).toMatchObject([{ code: "unreachable", element_id: "x" }]);
  expect(result.entries.map(({ can_start }) => can_start)).toEqual([false, false, false]);
});
