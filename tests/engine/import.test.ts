import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { analyse, analysis, echo, flow, slot, task } from "./support/flows";
import { boot, onEachStore, refused } from "./support/harness";

const child = (text) => flow([echo("a", { text })], "", { id: "child", output: "%context.a.text%" });
const parent = flow([slot("s", "child")], "", { id: "parent", output: "%context.s%" });
const fileOf = (definition, ...sub_workflows) => ({
  format: "fredica-workflow",
  format_version: 1,
  definition,
  sub_workflows,
});
const outputOf = async ({ runs, wait }, workflow_def_id) => (await wait(await runs.start({ workflow_def_id }))).output;
const stored = async ({ definitions }) => (await definitions.list()).items.map(({ id, version }) => `${id}@${version}`);

const backbone = flow([echo("fetch", { lang: "zh" }), analyse("step", "%context.fetch.lang%")], "fetch>step", {
  id: "backbone",
  output: "%context.step.srt%",
});
const system = { systemDefinitions: [analysis, backbone] };

onEachStore((boot) => {
  test("an export runs in another database, and importing it again changes nothing", async () => {
    const [from, to] = [await boot(), await boot()];
    await from.definitions.create(child("字幕"));
    await from.definitions.update({ id: "child", expected_version: 1, nodes: [], draft: true });
    await from.definitions.create(parent);
    const file = await from.definitions.export("parent");

    const imported = await to.definitions.import({ file: `\uFEFF${JSON.stringify(file, null, "\t")}\r\n` });
    expect(imported).toMatchObject({ id: "parent", version: 1, source_type: "user" });
    expect(await outputOf(to, "parent")).toBe("字幕");
    expect(await to.definitions.export("parent")).toEqual(file);
    expect(await to.definitions.import({ file })).toEqual(imported);
    expect(await from.definitions.import({ file })).toMatchObject({ version: 1 });
    expect(await stored(to)).toEqual(["child@1", "parent@1"]);
  });

  test("a workflow that differs is never overwritten unless that is asked for", async () => {
    const here = await boot();
    await here.definitions.import({ file: fileOf(parent, child("here")) });
    const file = fileOf(parent, child("there"));
    const { details } = await refused(here.definitions.import({ file }), "definition_exists", '"child"', "on_conflict");
    expect(details.ids).toEqual(["child"]);

    const request = { file, on_conflict: "copy", request_id: "r" };
    const copy = await here.definitions.import(request);
    expect(await here.definitions.import(request)).toEqual(copy);
    expect([await outputOf(here, copy.id), await outputOf(here, "parent")]).toEqual(["there", "here"]);
    expect(await stored(here)).toHaveLength(4);

    expect(await here.definitions.import({ file, on_conflict: "replace" })).toMatchObject({ id: "parent", version: 1 });
    expect(await outputOf(here, "parent")).toBe("there");
  });

  test("of two imports at once through two engines, one is stored whole", async () => {
    const first = await boot();
    const second = await boot({ store: first.store });
    const outcomes = await Promise.allSettled(
      [first, second].map(({ definitions }, n) =>
        definitions.import({ file: fileOf({ ...parent, id: `p${n}` }, child(`${n}`)) }),
      ),
    );
    const winner = outcomes.findIndex(({ status }) => status === "fulfilled");
    expect(outcomes[1 - winner].reason.code).toBe("definition_exists");
    expect(await stored(first)).toEqual(["child@1", `p${winner}@1`]);
    expect(await outputOf(first, `p${winner}`)).toBe(`${winner}`);
  });
});

test.each([
  ["text that is no JSON", '{"name": "x",}', "invalid_import", "JSON"],
  ["a list", [parent], "invalid_import", "an array"],
  ["a newer format", { ...fileOf(parent), format_version: 2 }, "invalid_import", "newer"],
  ["another format", { format: "other" }, "invalid_import", "other"],
  ["a misspelt field", { definition: parent, subworkflows: [] }, "invalid_import", 'mean "sub_workflows"'],
  ["a child with no id", fileOf(parent, { ...child(""), id: null }), "invalid_import", "needs an id"],
  ["a child twice", fileOf(parent, child("1"), child("2")), "invalid_import", "twice"],
  ["a missing child", fileOf(parent), "invalid_definition", "child"],
  ["a child with no shape", fileOf(parent, { id: "child", nodes: 5 }), "invalid_definition", 'sub-workflow "child"'],
  ["a broken parent", fileOf({ ...parent, nodes: [task("t", "NOPE")] }, child("")), "invalid_definition", "NOPE"],
  ["a loop", fileOf(parent, flow([slot("s", "parent")], "", { id: "child" })), "invalid_definition", "itself"],
  ["too much", fileOf(parent, child("x".repeat(5000))), "limit_exceeded", "definitionBytes"],
  [
    "a fork with no parent here",
    { ...child(""), source_type: "system_fork", parent_def_id: "gone" },
    "definition_not_found",
    "gone",
  ],
])("%s is refused, and nothing is stored", async (_, file, code, cause) => {
  const here = await boot({ limits: { definitionBytes: 5000 } });
  await refused(here.definitions.import({ file }), code, cause);
  expect(await stored(here)).toEqual([]);
});

test("a plain workflow can be imported, under another id, or as a draft", async () => {
  const { definitions } = await boot();
  expect(await definitions.import({ file: child("x"), id: "mine" })).toMatchObject({ id: "mine" });
  const draft = await definitions.import({ file: flow([task("t", "NOPE")]), draft: true });
  const file = await definitions.export(draft.id);
  expect(await (await boot()).definitions.import({ file })).toMatchObject({ id: draft.id, draft: true });
  await refused(definitions.import({ file: fileOf(parent, child("")), id: "child" }), "invalid_request", "child");
  await refused(definitions.import({}), "invalid_request", "file is required");
});

test("a fork comes back as a fork, and no file gets past its lock", async () => {
  const from = await boot(system);
  await from.definitions.fork("backbone", { id: "fork" });
  const file = await from.definitions.export("fork");
  const [fetch, step] = file.definition.nodes;
  const edited = { ...file.definition, nodes: [{ ...fetch, payload_tpl: { lang: "en" } }, step] };

  const to = await boot(system);
  await refused(to.definitions.import({ file: edited }), "fork_locked", "payload_tpl");
  await refused(to.definitions.import({ file: edited, draft: true }), "fork_locked");
  // The parent moves on, and the file still fits its first version.
  const newer = { ...backbone, nodes: [echo("fetch", { lang: "fr" }), backbone.nodes[1]] };
  const later = await boot({ store: to.store, systemDefinitions: [analysis, newer] });
  expect(await later.definitions.import({ file })).toMatchObject({
    source_type: "system_fork",
    parent_def_id: "backbone",
  });
  await refused(
    to.definitions.import({ file: { ...edited, source_type: "user" }, on_conflict: "replace" }),
    "fork_locked",
  );
  expect(await outputOf(to, "fork")).toBe("字幕");
  await later.definitions.upgradeFork("fork");
  expect(await outputOf(to, "fork")).toBe("subs");
});

test("a file makes no system workflow and changes none", async () => {
  const file = await (await boot(system)).definitions.export("backbone");
  const bare = await boot();
  await bare.definitions.import({ file });
  expect((await bare.definitions.list()).items.map(({ source_type }) => source_type)).toEqual(["user", "user"]);

  const here = await boot(system);
  const edited = fileOf({ ...file.definition, name: "Mine" }, { ...file.sub_workflows[0], name: "Older" });
  await refused(here.definitions.import({ file: edited, on_conflict: "replace" }), "definition_read_only");
  const copy = await here.engine.forTenant("t").definitions.import({ file: edited, on_conflict: "copy" });
  expect(copy).toMatchObject({ source_type: "user", nodes: [{}, { sub_def_id: "analysis" }] });
  expect(await stored(here)).toEqual(["analysis@1", "backbone@1"]);
});

test("a file can be given as the bytes that were read", async () => {
  const { definitions } = await boot();
  const text = `\uFEFF${JSON.stringify(child("字幕"))}`;
  expect((await definitions.import({ file: Buffer.from(text) })).nodes[0].payload_tpl).toEqual({ text: "字幕" });
  const fromAnotherRealm = runInNewContext("Uint8Array").from(Buffer.from(text));
  expect((await definitions.import({ file: fromAnotherRealm })).id).toBe("child");
  await refused(definitions.import({ file: Buffer.from(text, "utf16le") }), "invalid_import", "UTF-8");
});
