import { expect, test } from "vitest";
import { echo, flow, slot } from "./support/flows";
import { boot } from "./support/harness";
import { daily, report, scheduled } from "./support/schedules";

const input_schema = { type: "object", properties: { region: { type: "string" } }, required: ["region"] };
const warning = (words) => [
  expect.objectContaining({ code: "schedule_unstartable", message: expect.stringMatching(words) }),
];

test("a save whose schema a schedule's inputs no longer fit says so, beforehand, in its answer and when sent again", async () => {
  const { definitions, schedules, engine } = await scheduled(boot);
  await schedules.create({ ...daily, id: "fits", inputs: { region: "north" } });
  const named = warning(/"daily" cannot start "report".*region/);
  const changed = { ...report, nodes: [echo("a")], input_schema };
  expect((await definitions.validate(changed)).warnings).toEqual(named);
  expect((await engine.forTenant("other").definitions.validate(changed)).warnings).toEqual([]);
  expect(await definitions.update({ ...changed, expected_version: 1, draft: true })).not.toHaveProperty("warnings");

  const request = { id: "report", expected_version: 2, request_id: "r" };
  const saved = await definitions.update(request);
  expect(saved.warnings).toEqual(named);
  expect(await definitions.update(request)).toEqual(saved);
  await schedules.update({ id: "daily", expected_version: 1, inputs: { region: "south" } });
  expect(await definitions.update({ ...saved, expected_version: 3 })).not.toHaveProperty("warnings");
});

test("so do a restore, an import and a delete, and one that removes the target", async () => {
  const { definitions, schedules } = await scheduled(boot);
  await definitions.update({ id: "report", expected_version: 1, nodes: [echo("a"), echo("b")] });
  await schedules.update({ id: "daily", expected_version: 1, target_node_id: "b" });
  const gone = warning(/target_node_id "b"/);
  expect((await definitions.import({ file: { ...report, name: "New" }, on_conflict: "replace" })).warnings).toEqual(
    gone,
  );
  expect((await definitions.restore({ id: "report", version: 1, expected_version: 3 })).warnings).toEqual(gone);
  expect((await definitions.delete("report")).warnings).toEqual(warning(/Delete the schedule/));
});

test("so does a change to a workflow in its slot", async () => {
  const { definitions, schedules } = await scheduled(boot);
  await definitions.create(flow([echo("a")], "", { id: "child" }));
  await definitions.create(flow([slot("s", "child", { output_mapping: { got: "%sub.a%" } })], "", { id: "parent" }));
  await schedules.create({ ...daily, id: "outer", workflow_def_id: "parent" });
  const named = warning(/"outer" cannot start "parent"/);
  expect(await definitions.update({ id: "child", expected_version: 1, name: "Same" })).not.toHaveProperty("warnings");
  expect((await definitions.update({ id: "child", expected_version: 2, nodes: [echo("b")] })).warnings).toEqual(named);
  expect((await definitions.delete("child")).warnings).toEqual(named);
});
