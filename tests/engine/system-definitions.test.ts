import { WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { expect, test } from "vitest";
import { echo, flow, slot } from "./support/flows";
import { onEachStore, refused } from "./support/harness";

const release = (output) => ({ systemDefinitions: [flow([echo("a")], "", { id: "built-in", output })] });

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

  test("a changed one is a new version, and an older process never undoes it", async () => {
    const { store, definitions } = await boot(release("one"));
    const newest = async (output) => {
      await boot({ store, ...release(output) });
      const { version, output: current } = await definitions.get("built-in");
      return [version, current];
    };
    expect(await newest("one")).toEqual([1, "one"]);
    expect(await newest("two")).toEqual([2, "two"]);
    expect(await newest("one")).toEqual([2, "two"]);
    expect(await newest("three")).toEqual([3, "three"]);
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
