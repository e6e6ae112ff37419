import { expect, test } from "vitest";
import { echo, flow, merge, slot, when } from "./support/flows";
import { boot, onEachStore, refused, statuses } from "./support/harness";

const says = (text, more = {}) => flow([merge("m")], "", { id: "w", output: text, ...more });
const broken = { nodes: [echo("a", { x: "%context.nope%" })] };

onEachStore((boot) => {
  test("create stamps a definition, and get gives it back", async () => {
    const { definitions } = await boot();
    const before = Date.now() / 1000;
    const nodes = [echo("a", {}, { label: "A", position: { x: 1.5, y: -2 }, metadata: { colour: null } }), echo("b")];
    const created = await definitions.create(flow(nodes, "a>b", { version: 9, source_type: "system" }));
    expect(created).toMatchObject({
      id: expect.any(String),
      version: 1,
      source_type: "user",
      parent_def_id: null,
      nodes,
    });
    expect(created.edges).toEqual([{ id: expect.any(String), source_node_id: "a", target_node_id: "b" }]);
    expect(created.created_at).toBeGreaterThanOrEqual(before);
    expect(created.updated_at).toBeLessThanOrEqual(Date.now() / 1000);
    expect(await definitions.get(created.id)).toEqual(created);
    await refused(definitions.create(says("", { id: created.id })), "definition_exists", created.id);
  });

  test("as people write it", async () => {
    const { run } = await boot();
    const ended = await run({
      name: "x",
      description: null,
      nodes: [{ id: "判断", type: "condition", condition_expr: "true", task_type: null }, echo("转码")],
      edges: [{ source_node_id: "判断", target_node_id: "转码", condition_key: true }],
    });
    expect(statuses(ended)).toEqual({ completed: "判断 转码" });
  });

  test("update adds a version: an absent field stays, and null clears one", async () => {
    const { definitions } = await boot();
    const first = await definitions.create(says("one", { description: "Old", fail_fast: true }));
    const second = await definitions.update({
      id: "w",
      expected_version: 1,
      name: "New",
      description: null,
      output: undefined,
    });
    expect(second).toMatchObject({
      version: 2,
      name: "New",
      output: "one",
      fail_fast: true,
      created_at: first.created_at,
    });
    expect(second.description ?? null).toBeNull();
    expect(await definitions.get("w", { version: 1 })).toEqual(first);
    expect(await definitions.update({ ...second, expected_version: 2 })).toMatchObject({ version: 3, name: "New" });
  });

  test("of two saves of one version, the second gets a conflict", async () => {
    const { definitions, store } = await boot();
    const other = await boot({ store });
    await definitions.create(says("one"));
    const save = (api, name) => api.update({ id: "w", expected_version: 1, name });
    const tries = await Promise.allSettled([save(definitions, "A"), save(other.definitions, "B")]);
    expect(tries.map(({ value, reason }) => value?.version ?? reason.code).sort()).toEqual([2, "version_conflict"]);
    const error = await refused(save(definitions, "C"), "version_conflict", "version 2");
    expect(error.details).toMatchObject({ current_version: 2 });
    expect(await definitions.get("w")).toEqual(tries.find(({ value }) => value).value);
  });

  test("a draft is kept with its errors, and starts and slots use the newest version that is not one", async () => {
    const { definitions, runs, wait, run } = await boot();
    await definitions.create(says("one"));
    await refused(definitions.update({ id: "w", expected_version: 1, ...broken }), "invalid_definition", "nope");
    await definitions.update({ id: "w", expected_version: 1, ...broken, output: "draft", draft: true });
    expect(await definitions.get("w")).toMatchObject({ version: 2, draft: true, ...broken });
    expect(await wait(await runs.start({ workflow_def_id: "w" }))).toMatchObject({
      workflow_def_ver: 1,
      output: "one",
    });
    expect((await run(flow([slot("s", "w")]))).context.s).toBe("one");
    expect((await definitions.update({ id: "w", expected_version: 2, nodes: [] })).draft).toBeFalsy();
    expect(await wait(await runs.start({ workflow_def_id: "w" }))).toMatchObject({
      workflow_def_ver: 3,
      output: "draft",
    });
  });

  test("a deleted definition is gone, its runs stay whole, and its id can be used again", async () => {
    const { definitions, runs, run } = await boot();
    const old = await run(says("one"));
    expect(await definitions.delete("w")).toEqual({ referenced_by: [] });
    await refused(definitions.get("w"), "definition_not_found", '"w"');
    await refused(definitions.delete("w"), "definition_not_found");
    await refused(definitions.update({ id: "w", expected_version: 1 }), "definition_not_found");
    await refused(runs.start({ workflow_def_id: "w" }), "definition_not_found");
    expect((await definitions.list()).items).toEqual([]);
    expect((await run(says("two", { nodes: [] }))).output).toBe("two");
    expect(await runs.get(old.id)).toEqual(old);
  });

  test("pages hold each definition once, whatever its id", async () => {
    const { definitions } = await boot({ systemDefinitions: [says("", { id: "zz" }), says("", { id: "zy" })] });
    const ids = ["a", "a@1", "B", "1:x", "a/b", "é", "～", "🌍", "__proto__"];
    for (const id of ids) await definitions.create(says("", { id }));
    for (const limit of [1, 2, 11]) {
      const seen = [];
      for (let cursor: string | null | undefined; cursor !== null; ) {
        const page = await definitions.list({ limit, cursor });
        expect(page.items.length).toBeGreaterThan(0);
        expect(page.items.length).toBeLessThanOrEqual(limit);
        seen.push(...page.items.map(({ id }) => id));
        cursor = page.next_cursor;
      }
      expect(seen.sort()).toEqual([...ids, "zy", "zz"].sort());
    }
    expect((await definitions.list({ source_type: "system" })).items).toHaveLength(2);
  });

  test("an edit through one engine is what another starts next", async () => {
    const { run, store, runs, wait } = await boot();
    const other = await boot({ store });
    await run(says("one"));
    await other.definitions.update({ id: "w", expected_version: 1, output: "two" });
    await refused(runs.start({ workflow_def_id: "w", expected_version: 1 }), "version_conflict");
    expect((await wait(await runs.start({ workflow_def_id: "w", expected_version: 2 }))).output).toBe("two");
  });
});

test("a definition with only drafts neither starts nor fills a slot", async () => {
  const { definitions, runs } = await boot();
  await definitions.create({ ...says("one"), draft: true });
  await refused(runs.start({ workflow_def_id: "w" }), "invalid_definition", "draft");
  await refused(definitions.create(flow([slot("s", "w")])), "invalid_definition", "draft");
});

test("a draft keeps whatever the editor has, and harms no list", async () => {
  const { definitions } = await boot();
  const unfinished = {
    name: "",
    nodes: [{ id: "", type: "TASK", payload_tpl: '{"half": ' }, null, when("c", "a ==")],
    edges: 5,
  };
  const { id } = await definitions.create({ ...unfinished, draft: true });
  expect(await definitions.get(id)).toMatchObject(unfinished);
  expect((await definitions.list()).items).toMatchObject([{ id, draft: true }]);
});

test("what the caller changes afterwards does not reach the engine", async () => {
  const { definitions, runs, wait } = await boot();
  const given = says({ n: 1 });
  const created = await definitions.create(given);
  given.output.n = 2;
  created.output.n = 3;
  (await definitions.get("w")).output.n = 4;
  (await wait(await runs.start({ workflow_def_id: "w" }))).output.n = 5;
  expect((await wait(await runs.start({ workflow_def_id: "w" }))).output).toEqual({ n: 1 });
});

test("derived edge ids are distinct, and do not depend on order", async () => {
  const { definitions } = await boot();
  const nodes = [when("c", "true"), echo("a"), echo("b")];
  const wiring = ["c:true>a", "c:false>a", "a.x>b.x", "a.x>b.y"];
  const idsOf = async (edges) => (await definitions.create(flow(nodes, edges.join(" ")))).edges.map(({ id }) => id);
  const ids = await idsOf(wiring);
  expect(new Set(ids).size).toBe(4);
  expect(await idsOf(wiring.toReversed())).toEqual(ids.toReversed());
});

test("a version that does not exist is named as such", async () => {
  const { definitions } = await boot();
  await definitions.create(says("one"));
  await refused(definitions.get("w", { version: 7 }), "definition_not_found", '"w"', /version 7/);
  await refused(definitions.get("w", { verison: 1 }), "invalid_request", "version");
});

test("a wrong request names the field", async () => {
  const { definitions } = await boot();
  await definitions.create(says("one"));
  await refused(definitions.update({ id: "w", name: "x" }), "invalid_request", "expected_version");
  await refused(
    definitions.update({ id: "w", expected_version: 1, nmae: "x" }),
    "invalid_definition",
    "nmae",
    '"name"',
  );
  await refused(definitions.update({ id: "w", expected_version: 1, nodes: null }), "invalid_definition", "nodes");
  await refused(definitions.get(undefined), "invalid_request", "id");
  await refused(definitions.list({ limit: 0 }), "invalid_request", "limit");
  await refused(definitions.list({ cursor: "page 2" }), "invalid_request", "next_cursor");
  await refused(definitions.create("{}"), "invalid_definition", "object");
});
