import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { root } from "../../scripts/setup/workspace.mjs";
import { scratchFolder } from "../engine/support/harness";

const example = join(root, "examples/custom-executor");
const node = (args, options) => promisify(execFile)(process.execPath, args, options);

test("the plugin passes its own tests", { timeout: 180_000 }, async () => {
  const { stdout } = await node(["--test", "--test-reporter=tap"], { cwd: example }).catch((failure) => failure);
  expect(stdout).toMatch(/^# pass 4\n# fail 0$/m);
});

test("the command rehearses the plugin's workflow, then pays each share", async () => {
  const cwd = scratchFolder();
  const transfers = join(cwd, "transfers.txt");
  const env = { FREDICA_DATA_DIR: join(cwd, "data"), FREDICA_CONFIG: join(example, "fredica.config.mjs") };
  const command = [
    join(root, "packages/cli/bin/fredica.js"),
    "run",
    join(example, "workflow.json"),
    "-i",
    "cents=10000",
  ];

  await node([...command, "--dry-run"], { cwd, env });
  expect(existsSync(transfers)).toBe(false);
  await node(command, { cwd, env });
  const lines = readFileSync(transfers, "utf8").trim().split("\n");
  expect(lines.sort()).toEqual(["author 5714", "illustrator 1429", "translator 2857"]);
});
