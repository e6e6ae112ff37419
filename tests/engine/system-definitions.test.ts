import { WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { expect, test } from "vitest";
import { echo, flow, slot, task } from "./support/flows";
import { onEachStore, refused } from "./support/harness";

const release = (output) => ({ systemDefinitions: [flow([echo("a")], "", { id: "built-in", output })] });

/** What each engine starts, as "output@version". */
const started = (...engines) =>
  Promise.all(
    engines.map(async ({ runs, wait }) => {
      const { output, workflow_def_ver } = await wait(await runs.start({ workflow_def_id: "built-in" }));
      return `${output}@${workflow_def_ver}`;
    }),
  );

onEachStore((boot) => {
  test("a system definition runs, and refuses every change", async () => {
    const { definitions, runs, wait } = await boot(release("one"));
    expect(await definitions.get("built-in")).toMatchObject({ source_type: "system", version: 1 });
    expect((await wait(await runs.start({ workflow_def_id: "built-in" }))).output).toBe("one");
    await refused(
      definitions.update({ id: "built-in", expected_version: 1, name: "x", draft: true }),
      "definition_read_only",
      "Fork",
    );
    await refused(definitions.delete("built-in"), "definition_read_only");
    await refused(definitions.create(flow([], "", { id: "built-in" })), "definition_exists");
  });

  test("each process starts the form that it was given, and one that has none follows the last to start", async () => {
    const one = await boot(release("one"));
    const { store } = one;
    const bare = await boot({ store });
    const two = await boot({ store, ...release("two") });
    expect(await started(one, two, bare)).toEqual(["one@1", "two@2", "two@2"]);
    const rolledBack = await boot({ store, ...release("one") });
    expect(await started(rolledBack, two, bare)).toEqual(["one@1", "two@2", "one@1"]);
    expect(await started(await boot({ store, ...release("two") }), bare)).toEqual(["two@2", "two@2"]);
    await boot({ store, ...release("one") });
    expect(await started(await boot({ store, ...release("three") }), bare)).toEqual(["three@3", "three@3"]);
  });

  test("after a rollback, slots, lists and forks have the earlier form, and the later one stays on record", async () => {
    const bad = await boot({ store: (await boot(release("one"))).store, ...release("two") });
    await bad.definitions.fork("built-in", { id: "fork" });
    const file = await bad.definitions.export("fork");
    const { definitions, run, engine } = await boot({ store: bad.store, ...release("one") });
    expect((await run(flow([slot("s", "built-in")]))).context.s).toBe("one");
    expect(await engine.forTenant("t").definitions.get("built-in")).toMatchObject({ version: 1, output: "one" });
    expect((await definitions.list({ source_type: "system" })).items).toMatchObject([{ version: 1 }]);
    expect((await definitions.versions("built-in")).items).toMatchObject([{ version: 2 }, { version: 1 }]);
    expect((await definitions.fork("built-in")).output).toBe("one");
    expect((await definitions.import({ file, id: "copy" })).output).toBe("two");
    expect((await definitions.upgradeFork("fork")).output).toBe("one");
  });

  test("a rollback past a new task type still starts", async () => {
    const { store } = await boot(release("one"));
    const newer = { systemDefinitions: [flow([task("a", "NEW")], "", { id: "built-in" })] };
    await (await boot({ store, executors: [{ type: "NEW", run() {} }], ...newer })).engine.stop();
    expect(await started(await boot({ store, ...release("one") }))).toEqual(["one@1"]);
  });

  test("the order of its keys is no change, and engines that start together store it once", async () => {
    const { store, definitions } = await boot();
    await Promise.all([boot({ store, ...release({ a: 1, b: 2 }) }), boot({ store, ...release({ b: 2, a: 1 }) })]);
    expect((await definitions.get("built-in")).version).toBe(1);
  });

  test("a parent may be listed before its child", async () => {
    const parent = flow([slot("s", "built-in")], "", { id: "parent" });
    const { runs, wait } = await boot({ systemDefinitions: [parent, ...release("one").systemDefinitions] });
    expect((await wait(await runs.start({ workflow_def_id: "parent" }))).context.s).toBe("one");
  });
});

test("a broken one stops the start, and is named", async () => {
  const systemDefinitions = [flow([echo("a")], "a>b", { id: "built-in" })];
  await refused(
    new WorkflowEngine({ store: new MemoryStore(), systemDefinitions }).start(),
    "invalid_definition",
    "built-in",
  );
  await refused(
    () => new WorkflowEngine({ store: new MemoryStore(), systemDefinitions: [flow([])] }),
    "invalid_options",
    "id",
  );
});
