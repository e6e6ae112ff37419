import { expect, test } from "vitest";
import { analyse, analysis, echo, flow, merge } from "./support/flows";
import { boot, onEachStore, refused } from "./support/harness";

const nodes = [
  echo("fetch", { lang: "zh" }),
  analyse("step", "%context.fetch.lang%"),
  merge("end", "%context.step.srt%"),
];
const backbone = flow(nodes, "fetch>step step>end", { id: "backbone", output: "%context.end%" });
const options = { systemDefinitions: [analysis, backbone] };
const withNode = (fork, id, changes) => ({
  nodes: fork.nodes.map((node) => (node.id === id ? { ...node, ...changes } : node)),
});

onEachStore((boot) => {
  test("a fork locks all but its slots, and runs with another child", async () => {
    const { definitions, runs, wait } = await boot(options);
    const fork = await definitions.fork("backbone");
    expect(fork).toMatchObject({ source_type: "system_fork", parent_def_id: "backbone", version: 1 });
    expect(fork.nodes.map(({ locked }) => Boolean(locked))).toEqual([true, false, true]);

    await definitions.create(flow([echo("mine", { text: "%inputs.q%!" })], "", { id: "own" }));
    const choice = { sub_def_id: "own", input_mapping: { q: "hi" }, output_mapping: { srt: "%sub.mine.text%" } };
    const changed = withNode(withNode(fork, "step", choice), "fetch", { position: { x: 5, y: 5 } });
    const saved = await definitions.update({
      id: fork.id,
      expected_version: 1,
      name: "Mine",
      description: "With my own step",
      nodes: changed.nodes.toReversed(),
      edges: fork.edges.toReversed(),
    });
    expect(saved).toMatchObject({ version: 2, source_type: "system_fork", parent_def_id: "backbone" });
    expect((await wait(await runs.start({ workflow_def_id: fork.id }))).output).toBe("hi!");
    expect((await wait(await runs.start({ workflow_def_id: "backbone" }))).output).toBe("字幕");
    expect(await definitions.delete("own")).toEqual({ referenced_by: [fork.id] });
  });

  test("a fork is judged against its stored version, not its parent's newest", async () => {
    const { definitions, store } = await boot(options);
    const fork = await definitions.fork("backbone");
    const newer = { ...backbone, ...withNode(backbone, "fetch", { payload_tpl: { lang: "en" } }) };
    await boot({ store, systemDefinitions: [analysis, newer] });
    expect(await definitions.update({ ...fork, expected_version: 1, name: "Mine" })).toMatchObject({
      nodes: fork.nodes,
    });
  });
});

test.each([
  ["a payload", (fork) => withNode(fork, "fetch", { payload_tpl: {} }), /payload_tpl.*fetch/],
  ["a locked flag", (fork) => withNode(fork, "fetch", { locked: false }), /locked/],
  ["a slot's locked flag", (fork) => withNode(fork, "step", { locked: true }), /locked/],
  ["a slot's for_each", (fork) => withNode(fork, "step", { for_each: "%inputs.xs%" }), /for_each/],
  ["a slot's type", (fork) => withNode(fork, "step", { type: "MERGE" }), /type/],
  ["a locked node into a slot", (fork) => withNode(fork, "end", { sub_def_id: "analysis" }), /sub_def_id/],
  ["a new node", (fork) => ({ nodes: [...fork.nodes, echo("extra")] }), /extra/],
  ["a second copy of a node", (fork) => ({ nodes: [...fork.nodes, fork.nodes[1]] }), /step/],
  ["a missing node", (fork) => ({ nodes: fork.nodes.slice(1) }), /fetch/],
  ["no nodes", () => ({ nodes: null }), /remove/],
  ["a missing edge", (fork) => ({ edges: fork.edges.slice(1) }), /edge/],
  ["a changed edge", (fork) => ({ edges: [{ ...fork.edges[0], on_error: true }, fork.edges[1]] }), /edge/],
  ["the output", () => ({ output: null }), /output/],
  ["fail_fast", () => ({ fail_fast: true }), /fail_fast/],
])("the lock refuses %s, in a draft too", async (_, change, cause) => {
  const { definitions } = await boot(options);
  const fork = await definitions.fork("backbone");
  for (const draft of [false, true]) {
    await refused(
      definitions.update({ id: fork.id, expected_version: 1, draft, ...change(fork) }),
      "fork_locked",
      cause,
    );
  }
  expect(await definitions.get(fork.id)).toEqual(fork);
});

test("a fork cannot shed its lock by renaming its source_type", async () => {
  const { definitions } = await boot(options);
  const { id } = await definitions.fork("backbone");
  await definitions.update({ id, expected_version: 1, source_type: "user", parent_def_id: null });
  expect(await definitions.get(id)).toMatchObject({ source_type: "system_fork", parent_def_id: "backbone" });
});

test("the new child must exist, be no fork, and have the nodes that the mappings read", async () => {
  const { definitions } = await boot(options);
  const fork = await definitions.fork("backbone");
  await definitions.fork("analysis", { id: "copy" });
  await definitions.create(flow([echo("zh")], "", { id: "half" }));
  const use = (sub_def_id) =>
    definitions.update({ id: fork.id, expected_version: 1, ...withNode(fork, "step", { sub_def_id }) });
  await refused(use("nope"), "invalid_definition", "nope");
  await refused(use("half"), "invalid_definition", '"en"');
  await refused(use("copy"), "invalid_definition", "fork");
});

test("validate gives the verdict on a fork's child that saving would", async () => {
  const { definitions } = await boot(options);
  const fork = await definitions.fork("backbone");
  await definitions.fork("analysis", { id: "copy" });
  const { errors } = await definitions.validate({ ...fork, ...withNode(fork, "step", { sub_def_id: "copy" }) });
  expect(errors).toMatchObject([{ node_id: "step" }]);
});

test("only a system definition can be forked", async () => {
  const { definitions } = await boot(options);
  await refused(definitions.fork((await definitions.fork("backbone")).id), "definition_not_forkable", "system");
  await refused(definitions.fork("nope"), "definition_not_found", "nope");
});
