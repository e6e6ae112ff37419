import { expect, test } from "vitest";
import { echo, flow } from "./support/flows";
import { boot, refused } from "./support/harness";

const secretKey = "k".repeat(32);

test.each([
  ["definitions.get", ["w", 1], "(id, { version })"],
  ["definitions.export", ["w", 1], "(id, { version })"],
  ["definitions.upgradeFork", ["w", 1], "(id, { expected_version"],
  ["definitions.versions", [{ id: "w" }], "(id, { cursor"],
  ["definitions.diff", ["w", 1, 2], "({ id, from_version, to_version })"],
  ["definitions.restore", ["w", 1], "({ id, version, expected_version })"],
  ["definitions.import", [{ format: "fredica-workflow" }], "({ file"],
  ["schedules.pause", ["s", false], "(id), and undo it with schedules.resume(id)"],
  ["schedules.update", ["s", { cron: "@daily" }], "({ id, expected_version"],
  ["schedules.preview", ["@daily"], "({ cron"],
  [
    "schedules.preview",
    [{ cron: "@daily", after: new Date() }],
    "({ cron, timezone, after, count }), with after in Unix",
  ],
  ["schedules.backfill", [{ id: "s", start: "2030-01-01" }], "({ id, from"],
  ["secrets.set", [{ name: "A", value: "12345678" }], "(name, value)"],
  ["runs.prune", [], "({ older_than_ms, keep_last })"],
])("%s with %j shows the right call", async (call, given, usage) => {
  const { engine, definitions } = await boot({ secretKey });
  await definitions.create(flow([echo("a")], "", { id: "w" }));
  await engine.schedules.create({ id: "s", workflow_def_id: "w", cron: "@yearly" });
  const [group, method] = call.split(".");
  await refused(() => engine[group][method](...given), "invalid_request", `Call it as ${call}${usage}`);
});

test("a wrong value in a right call is only named", async () => {
  const { engine } = await boot({ secretKey });
  const { message } = await refused(engine.schedules.preview({ cron: "@daily", count: 0 }), "invalid_request");
  expect(message).toBe("schedules.preview: count must be at least 1.");
});

test("a key that is handed to rotate is not quoted", async () => {
  const { engine } = await boot({ secretKey });
  const { message, details } = await refused(engine.secrets.rotate(secretKey), "invalid_request", "[newKey, oldKey]");
  expect(message + JSON.stringify(details)).not.toContain(secretKey);
});
