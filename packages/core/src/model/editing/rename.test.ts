import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitPlaceholders } from "../placeholder";
import { validateDefinition } from "../validation/validate";
import { readEditable } from "./editable";
import { followFields, renameNodes } from "./rename";
import { renameInCondition, renameInTemplate } from "./rename-reads";

const to = (id) => (path) => (path.join() === "context,a" ? id : undefined);

describe("in a template", () => {
  it.each([
    [
      "%context.a.x% %context.a1.x% %context.a-b% %context.aa%",
      "%context.z.x% %context.a1.x% %context.a-b% %context.aa%",
    ],
    ["%context.a%%context.a[0]%", "%context.z%%context.z[0]%"],
    [`%context["a"].x% %context['a']%`, "%context.z.x% %context.z%"],
    ["%context.b.x ?? context.a.x ?? null%", "%context.b.x ?? context.z.x ?? null%"],
    ["%%%context.a.x%", "%%%context.z.x%"],
  ])("changes %s", (before, after) => {
    expect(renameInTemplate(before, to("z"))).toBe(after);
  });

  it.each([
    "%%context.a.x%",
    "context.a.x, or %context.a.x",
    '%context.b.x ?? "context.a"%',
    "%inputs.context.a% %sub.a.x% %context.b.a% %context.context.a%",
  ])("leaves %s", (text) => {
    expect(renameInTemplate(text, to("z"))).toBe(text);
  });

  it("goes into lists and objects, and leaves their keys", () => {
    expect(renameInTemplate({ "%context.a%": ["%context.a%", 1, null] }, to("z"))).toEqual({
      "%context.a%": ["%context.z%", 1, null],
    });
  });

  it("changes what the engine reads and nothing else, in any text", () => {
    const pieces = [
      "%",
      "%%",
      "context.a",
      "context.a1",
      'context["a"]',
      ".x",
      " ?? ",
      '"',
      " ",
      "null",
      "%context.a%",
      "inputs.",
    ];
    const meaning = (text, rename = (id) => id) =>
      splitPlaceholders(text).map((part) =>
        typeof part === "string"
          ? part
          : [
              part.literal,
              part.references.map(({ namespace, path }) => [
                namespace,
                path.map((key, at) => (namespace === "context" && at === 0 ? rename(key) : key)),
              ]),
            ],
      );
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((list) => list.join(""));
    const holds = fc.property(texts, (text) => {
      expect(meaning(renameInTemplate(text, to("z")))).toEqual(meaning(text, (id) => (id === "a" ? "z" : id)));
    });
    fc.assert(holds, { seed: 1, numRuns: 5000 });
  });
});

describe("in a condition", () => {
  it.each([
    ["ctx.a.x > ctx.a1.x;", "z", "ctx.z.x > ctx.a1.x;"],
    ["ctx?.a?.x && ctx['a'] && ctx[`a`] && (ctx).a", "z", "ctx?.z?.x && ctx.z && ctx.z && (ctx).z"],
    ["ctx.a.x && ctx?.a", "my-node", 'ctx["my-node"].x && ctx?.["my-node"]'],
    ['"a" in ctx', "判断", '"判断" in ctx'],
    ["ctx.a.list.some((ctx) => ctx.a)", "z", "ctx.z.list.some((ctx) => ctx.a)"],
    ["'ctx.a' + inputs.ctx.a + ctx.b.a + ctx[a] // ctx.a", "z", "'ctx.a' + inputs.ctx.a + ctx.b.a + ctx[a] // ctx.a"],
    ["ctx.a.x >", "z", "ctx.a.x >"],
  ])("%s, to %s", (before, id, after) => {
    expect(renameInCondition(before, to(id))).toBe(after);
  });
});

it("keeps a workflow valid, and the nodes that it does not touch as they are", () => {
  const before = readEditable({
    name: "w",
    nodes: [
      { id: "a", type: "MERGE" },
      { id: "a1", type: "TASK", task_type: "T", for_each: "%context.a.list%" },
      { id: "c", type: "CONDITION", condition_expr: "ctx.a.ok && ctx.a1.ok" },
      { id: "s", type: "SUB_WORKFLOW", sub_def_id: "child", output_mapping: { x: "%sub.a.x%" } },
    ],
    edges: [
      { source_node_id: "a", target_node_id: "a1" },
      { source_node_id: "a1", target_node_id: "c" },
      { id: "mine", source_node_id: "a", target_node_id: "s" },
    ],
    output: "%context.a%",
  });
  const after = renameNodes(before, new Map([["a", "first-one"]]));
  expect(validateDefinition(after).errors).toEqual([]);
  expect(after.edges.map(({ id }) => id)).toEqual(["first-one->a1", "a1->c", "mine"]);
  expect(after.nodes[3]).toBe(before.nodes[3]);
});

it("follows a node into the names of resources", () => {
  const nodes = [{ id: "pick" }, { id: "use", resources: ["gpu-%context.pick.card%"] }];
  const renamed = renameNodes({ nodes, edges: [] }, new Map([["pick", "choose"]]));
  expect(renamed.nodes[1].resources).toEqual(["gpu-%context.choose.card%"]);
});

it("gives swapped nodes' edges the ids that they would have had", () => {
  const edges = ["a", "b"].map((source_node_id) => ({ source_node_id, target_node_id: "c" }));
  const before = readEditable({ name: "w", nodes: [{ id: "a" }, { id: "b" }, { id: "c" }], edges });
  const after = renameNodes(before, new Map(Object.entries({ a: "b", b: "a" })));
  expect(after.edges.map(({ id }) => id)).toEqual(["b->c", "a->c"]);
});

describe("a field", () => {
  const follow = (node, owner) =>
    followFields({ nodes: [{ id: "n", ...node }], edges: [] }, owner, new Map([["a", "b c"]])).nodes[0];

  it.each([
    [["inputs"], "payload_tpl", "%inputs.a.x ?? inputs.aa% %context.a%", '%inputs["b c"].x ?? inputs.aa% %context.a%'],
    [["inputs"], "condition_expr", 'inputs.a > 1 && "a" in inputs', 'inputs["b c"] > 1 && "b c" in inputs'],
    [["inputs"], "condition_expr", "ctx.a.some((inputs) => inputs.a)", "ctx.a.some((inputs) => inputs.a)"],
    [["context", "ask"], "condition_expr", "(ctx.ask?.a).a || ctx.b.a", '(ctx.ask?.["b c"]).a || ctx.b.a'],
    [["inputs", "rows", null], "payload_tpl", "%inputs.rows[2].a%", '%inputs.rows[2]["b c"]%'],
  ])("of %j is followed in %s: %s", (owner, field, before, after) => {
    expect(follow({ [field]: before }, owner)[field]).toBe(after);
  });

  it("is followed through %item%", () => {
    const node = follow({ for_each: "%inputs.rows%", payload_tpl: "%item.a%" }, ["inputs", "rows", null]);
    expect(node.payload_tpl).toBe('%item["b c"]%');
  });

  it("still fills the declared port that had its name", () => {
    expect(follow({ inputs: [{ name: "a" }] }, ["inputs"]).payload_tpl).toEqual({ a: '%inputs["b c"]%' });
  });

  it("takes its edges with it", () => {
    const edges = [{ source_node_id: "x", source_handle: "a", target_node_id: "y", target_handle: "a" }];
    const after = followFields(readEditable({ name: "w", nodes: [], edges }), ["context", "x"], new Map([["a", "b"]]));
    expect(after.edges).toEqual([{ ...edges[0], id: "x.b->y.a", source_handle: "b" }]);
  });
});
