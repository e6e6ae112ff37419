import { diffDefinitions } from "@fredica/core/model";
import { expect, test } from "vitest";
import { analyse, analysis, echo, flow, merge } from "./support/flows";
import { boot, onEachStore, refused } from "./support/harness";

const nothing = { added: [], removed: [], changed: [] };
const saying = (text) => ({ nodes: [echo("a", { text })], output: "%context.a.text%" });
const changing = (definition, id, changes) => ({
  nodes: definition.nodes.map((node) => (node.id === id ? { ...node, ...changes } : node)),
});
const nodeOf = (definition, id) => definition.nodes.find((node) => node.id === id);

const backbone = flow(
  [echo("fetch", { lang: "zh" }), analyse("one", "%context.fetch.lang%"), analyse("two", "en"), merge("end")],
  "fetch>one fetch>two one>end two>end",
  { id: "backbone", description: "First", output: ["%context.one.srt%", "%context.two.srt%"] },
);
const own = flow([echo("mine", { text: "own" })], "", { id: "own" });
const choice = { sub_def_id: "own", input_mapping: null, output_mapping: { srt: "%sub.mine.text%" } };

/** A fork with its own choice in slot "one", after its parent has become `newer`. */
async function outdatedFork(boot, newer) {
  const { definitions, store } = await boot({ systemDefinitions: [analysis, backbone] });
  await definitions.create(own);
  const fork = await definitions.fork("backbone", { id: "fork", name: "Mine" });
  const edited = changing(changing(fork, "one", choice), "end", { position: { x: 1, y: 2 } });
  await definitions.update({ id: "fork", expected_version: 1, ...edited });
  return boot({ store, systemDefinitions: [analysis, { ...backbone, ...newer }] });
}

onEachStore((boot) => {
  test("versions come newest first, in pages that a new save does not shift", async () => {
    const { definitions } = await boot();
    await definitions.create({ id: "w", name: "v1", ...saying("1") });
    for (let n = 1; n < 12; n++)
      await definitions.update({ id: "w", expected_version: n, name: `v${n + 1}`, draft: n === 10 });
    const first = await definitions.versions("w", { limit: 3 });
    expect(first.items.map(({ version, name, draft }) => [version, name, draft])).toEqual([
      [12, "v12", undefined],
      [11, "v11", true],
      [10, "v10", undefined],
    ]);
    expect(first.items[0]).not.toHaveProperty("nodes");
    await definitions.update({ id: "w", expected_version: 12 });
    const rest = await definitions.versions("w", { cursor: first.next_cursor, limit: 9 });
    expect([rest.items.map(({ version }) => version), rest.next_cursor]).toEqual([[9, 8, 7, 6, 5, 4, 3, 2, 1], null]);
    await refused(definitions.versions("w", { cursor: "x" }), "invalid_request", "cursor");
    await refused(definitions.versions("nope"), "definition_not_found");
  });

  test("a restore is a new version, once for its request_id, and a draft stays a draft", async () => {
    const { definitions, runs, wait } = await boot();
    const output = async () => (await wait(await runs.start({ workflow_def_id: "w" }))).output;
    await definitions.create({ id: "w", name: "Old", ...saying("old") });
    await definitions.update({ id: "w", expected_version: 1, ...saying("draft"), draft: true });
    await definitions.update({ id: "w", expected_version: 2, name: "New", description: "Added", ...saying("new") });

    const request = { id: "w", version: 1, expected_version: 3, request_id: "r" };
    const restored = await definitions.restore(request);
    expect(restored).toMatchObject({ version: 4, name: "Old" });
    expect(restored).not.toHaveProperty("description");
    expect(await definitions.restore(request)).toEqual(restored);
    expect(await definitions.restore({ id: "w", version: 2, expected_version: 4 })).toMatchObject({ draft: true });
    expect(await output()).toBe("old");
    await refused(definitions.restore({ id: "w", version: 1, expected_version: 4 }), "version_conflict");
    await refused(
      definitions.restore({ id: "w", version: 9, expected_version: 5 }),
      "definition_not_found",
      "version 9",
    );
  });

  test("an upgrade keeps what the fork chose, and takes the rest from the parent", async () => {
    const moved = changing(changing(backbone, "two", { input_mapping: { lang: "zh" } }), "one", { label: "One" });
    const { definitions, runs, wait } = await outdatedFork(boot, {
      description: "Second",
      ...flow([...moved.nodes, echo("added")], "fetch>one fetch>two one>end two>end end>added"),
    });
    const upgraded = await definitions.upgradeFork("fork", { expected_version: 2 });
    expect(upgraded).toMatchObject({ version: 3, name: "Mine", description: "Second", source_type: "system_fork" });
    expect(nodeOf(upgraded, "one")).toMatchObject({ sub_def_id: "own", label: "One" });
    expect(nodeOf(upgraded, "one")).not.toHaveProperty("input_mapping");
    expect(nodeOf(upgraded, "end").position).toEqual({ x: 1, y: 2 });
    expect(nodeOf(upgraded, "added").locked).toBe(true);
    expect((await wait(await runs.start({ workflow_def_id: "fork" }))).output).toEqual(["own", "字幕"]);

    expect(await definitions.upgradeFork("fork")).toEqual(upgraded);
    await refused(definitions.restore({ id: "fork", version: 2, expected_version: 3 }), "fork_locked");
  });
});

test("a restore is validated, and a fork can go back to an earlier choice", async () => {
  const { definitions } = await outdatedFork(boot, {});
  await definitions.restore({ id: "fork", version: 1, expected_version: 2 });
  await definitions.delete("own");
  await refused(definitions.restore({ id: "fork", version: 2, expected_version: 3 }), "invalid_definition", "own");
  await refused(definitions.restore({ id: "backbone", version: 1, expected_version: 1 }), "definition_read_only");
});

test("the list tells who uses a workflow, before it is deleted", async () => {
  const { definitions } = await outdatedFork(boot, {});
  const users = async (uses) => (await definitions.list({ uses })).items.map(({ id }) => id);
  expect([await users("own"), await users("analysis"), await users("fork")]).toEqual([
    ["fork"],
    ["backbone", "fork"],
    [],
  ]);
});

test("an upgrade drops no choice unless it is told to", async () => {
  const { definitions } = await outdatedFork(boot, {
    ...flow([echo("fetch"), echo("one")], "fetch>one"),
    output: null,
  });
  const { details } = await refused(definitions.upgradeFork("fork"), "fork_upgrade_conflict", '"one"', "reset_slots");
  expect(details.slots).toEqual(["one"]);
  await refused(definitions.upgradeFork("fork", { reset_slots: ["onne"] }), "invalid_request", 'mean "one"');
  await refused(definitions.upgradeFork("fork", { expected_version: 1 }), "version_conflict");
  await refused(definitions.upgradeFork("own"), "definition_not_a_fork");
  expect((await definitions.upgradeFork("fork", { reset_slots: ["one"] })).nodes).toHaveLength(2);
});

test("a choice that does not fit the new backbone is refused, or kept in a draft", async () => {
  const mapping = { output_mapping: { srt: "%sub.zh.srt%", lang: "%sub.analyze.lang%" } };
  const { definitions } = await outdatedFork(boot, changing(backbone, "one", mapping));
  await definitions.delete("own");
  await refused(definitions.upgradeFork("fork"), "invalid_definition", "own");
  expect(await definitions.upgradeFork("fork", { draft: true })).toMatchObject({ version: 3, draft: true });
});

test("diff names each node, edge and field that changed", async () => {
  const { definitions } = await boot();
  const nodes = [echo("a", { keep: 1, deep: { x: 1, gone: null } }), echo("b"), echo("c")];
  const first = await definitions.create(flow(nodes, "a>b a>c", { id: "w" }));
  await definitions.update({
    id: "w",
    expected_version: 1,
    name: "Renamed",
    nodes: [
      echo("d"),
      echo("b", {}, { position: { x: 1, y: 1 } }),
      echo("a", { deep: { x: 2 }, keep: 1 }, { max_retries: 2 }),
    ],
    edges: [{ ...first.edges[0], on_error: true }, ...flow([], "a>d").edges],
  });
  expect(await definitions.diff({ id: "w", from_version: 1 })).toEqual({
    fields: [{ path: ["name"], before: "Test", after: "Renamed" }],
    nodes: {
      added: [echo("d")],
      removed: [echo("c")],
      moved: ["b"],
      changed: [
        {
          id: "a",
          changes: [
            { path: ["payload_tpl", "deep", "x"], before: 1, after: 2 },
            { path: ["payload_tpl", "deep", "gone"], before: null },
            { path: ["max_retries"], after: 2 },
          ],
        },
      ],
    },
    edges: {
      added: [{ id: "a->d", source_node_id: "a", target_node_id: "d" }],
      removed: [first.edges[1]],
      changed: [{ id: "a->b", changes: [{ path: ["on_error"], after: true }] }],
    },
  });
});

test("order and edge ids are no change, and a broken draft can be compared", () => {
  const plain = flow([echo("a"), echo("b"), echo("c")], "a>b b>c");
  const numbered = (edges) => ({ edges: edges.map((edge, n) => ({ ...edge, id: `e${n}` })) });
  expect(
    diffDefinitions(
      { ...plain, ...numbered(plain.edges) },
      { ...plain, nodes: plain.nodes.toReversed(), ...numbered(plain.edges.toReversed()) },
    ),
  ).toEqual({ fields: [], nodes: { ...nothing, moved: [] }, edges: nothing });

  const twice = { ...plain, nodes: [echo("a", { n: 1 }), null, ...plain.nodes] };
  expect(diffDefinitions(plain, twice).nodes).toEqual({ ...nothing, added: [echo("a", { n: 1 }), null], moved: [] });
  expect(diffDefinitions(plain, { ...plain, nodes: 5 }).fields).toEqual([
    { path: ["nodes"], before: plain.nodes, after: 5 },
  ]);
});

test("a tenant sees no history but its own and the system's", async () => {
  const { engine, definitions } = await boot({ systemDefinitions: [analysis] });
  await definitions.create(own);
  const tenant = engine.forTenant("t").definitions;
  await refused(tenant.versions("own"), "definition_not_found");
  await refused(tenant.export("own"), "definition_not_found");
  await refused(tenant.diff({ id: "own", from_version: 1 }), "definition_not_found");
  expect((await tenant.versions("analysis")).items).toHaveLength(1);
});

test("a large save is known again by its request_id, whatever the order of its keys", async () => {
  const { definitions } = await boot();
  const nodes = Array.from({ length: 450 }, (_, n) => ({ id: `n${n}`, type: "MERGE", metadata: { a: 1, b: 2 } }));
  const request = { name: "Large", nodes, edges: [], request_id: "r" };
  const { id } = await definitions.create(request);
  const ending = (metadata) => ({ ...request, nodes: nodes.with(-1, { ...nodes.at(-1), metadata }) });
  expect((await definitions.create(ending({ b: 2, a: 1 }))).id).toBe(id);
  await refused(definitions.create(ending({ a: 1, b: 3 })), "idempotency_conflict");
});
