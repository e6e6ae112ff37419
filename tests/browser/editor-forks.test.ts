import { describe, expect, it } from "vitest";
import { edge, task } from "./editor-support/host";
import { sharedPage } from "./editor-support/shared-page";

const world = sharedPage();

const slot = (id) => ({ id, type: "SUB_WORKFLOW", sub_def_id: "sys_child" });
const child = { id: "sys_child", name: "Child", nodes: [{ id: "only", type: "MERGE" }] };
const parent = (id, ...nodes) => ({ id, name: "Parent", nodes, edges: [edge(nodes[0].id, nodes[1].id)] });
const greet = (name) => task("greet", "GREET", { name });

/** Opens a fork with its own choice for the slot `step`, after its parent has become `newer`. */
async function openOutdatedFork(newer) {
  const { definitions } = world.engine;
  await world.publish([child, parent(newer.id, greet("Ada"), slot("step"))]);
  const own = await definitions.create({ ...child, id: undefined });
  const fork = await definitions.fork(newer.id);
  const nodes = fork.nodes.map((node) => (node.id === "step" ? { ...node, sub_def_id: own.id } : node));
  await definitions.update({ id: fork.id, expected_version: 1, nodes });
  await world.publish([child, newer]);
  const editor = await world.show({ editors: [{ definitionId: fork.id }] });
  return Object.assign(editor, { own, stored: () => definitions.get(fork.id) });
}

describe("a fork whose parent has changed", () => {
  it("is updated, with its slot and its unsaved name", async () => {
    const editor = await openOutdatedFork(parent("sys_kept", greet("Grace"), slot("step")));
    await editor.frame.getByLabel("Workflow name").fill("Mine");
    await editor.button("Update from the original").click();
    await editor.answer("Update");
    await editor.dialog.getByText("It now has the original's newest steps.").waitFor();
    await editor.answer("Close");
    await editor.frame.getByText("has newer steps").waitFor({ state: "detached" });
    expect(await editor.button("Undo").isDisabled()).toBe(true);
    expect(await editor.stored()).toMatchObject({
      name: "Mine",
      nodes: [{ payload_tpl: { name: "Grace" } }, { sub_def_id: editor.own.id }],
    });
  });

  it("asks before it gives up the choice for a slot that is gone", async () => {
    const editor = await openOutdatedFork(parent("sys_lost", greet("Ada"), slot("other")));
    await editor.button("Update from the original").click();
    await editor.answer("Update");
    await editor.dialog.getByText("your choice there is dropped: step").waitFor();
    expect((await editor.stored()).nodes[1].id).toBe("step");
    await editor.answer("Update anyway");
    await editor.dialog.getByText("It now has").waitFor();
    await editor.answer("Close");
    expect(await editor.nodeIds()).toEqual(["greet", "other"]);
  });
});

it("Customize names a fork apart from its parent", async () => {
  await world.publish([child, parent("sys_fresh", greet("Ada"), slot("step"))]);
  const editor = await world.show({ editors: [{ definitionId: "sys_fresh" }] });
  await editor.button("Customize").click();
  await editor.button("Go to step").waitFor();
  expect(await editor.frame.getByLabel("Workflow name").inputValue()).toBe("Parent (customized)");
});
