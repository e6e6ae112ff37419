import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { findOnPath } from "../../scripts/setup/commands.mjs";

const scripts = new URL("../../scripts/setup/", import.meta.url);

/** Refuses all if one package is "unknown", as apt does. It installs a package by making a file of its name. */
const APT_GET = `case "$*" in
  *update) exit ;;
  *unknown*) echo "E: Unable to locate package unknown" >&2; exit 100 ;;
  *interrupted*) kill -INT $PPID; exit 130 ;;
esac
for word; do case $word in [a-z]*) echo "$(cat "$HOME/etc/db.d/set-up.conf")" > "$HOME/$word" ;; esac; done`;

/** A machine whose PATH has stand-ins for apt-get and these, and a user who is not root. */
function machine(standIns = { sudo: 'shift; exec "$@"' }) {
  const home = mkdtempSync(join(tmpdir(), "fredica-set-up-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const bin = join(home, "bin");
  mkdirSync(bin);
  for (const name of ["sh", "env", "true", "cat", "rm", "mkdir", "dirname"])
    symlinkSync(findOnPath(name), join(bin, name));
  for (const [name, script] of Object.entries({ "apt-get": APT_GET, ...standIns })) {
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const node = (code) =>
    spawnSync(process.execPath, ["--input-type=module", "-e", code], {
      env: { PATH: bin, HOME: home },
      encoding: "utf8",
    });
  const setting = join(home, "etc/db.d/set-up.conf");
  const install = (...names) =>
    node(`import { existsSync } from "node:fs";
      import { installPrograms } from "${scripts}install-programs.mjs";
      process.getuid = () => 1000;
      process.umask(0o077);
      installPrograms(${JSON.stringify(names)}.map((name) => ({
        name,
        apt: [name],
        aptSettings: { ${JSON.stringify(setting)}: "main = false" },
        isPresent: () => existsSync(process.env.HOME + "/" + name),
      })));`);
  return { home, setting, node, install };
}

it("installs what the release has, with a setting that lasts only while apt runs, and names the rest", () => {
  const { home, setting, install } = machine();
  const { status, stderr } = install("database", "unknown");
  expect(readFileSync(join(home, "database"), "utf8")).toBe("main = false\n");
  expect([existsSync(setting), statSync(join(home, "etc")).mode & 0o777]).toEqual([false, 0o755]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("Missing: unknown. ")]);
});

it("takes its setting back after Ctrl-C", () => {
  const { home, setting, install } = machine();
  install("interrupted");
  expect([existsSync(join(home, "etc/db.d")), existsSync(setting)]).toEqual([true, false]);
});

it.each([{}, { sudo: "exit 1" }])("gives the command to type to a user with the programs %j", (standIns) => {
  const { home, install } = machine(standIns);
  const { status, stderr } = install("database");
  expect([status, existsSync(join(home, "database"))]).toEqual([1, false]);
  expect(stderr).toContain("sudo apt-get update && sudo apt-get install database");
});

it("passes over a browser that is only a stub for a snap", () => {
  const { home, node } = machine({ "chromium-browser": "exit 1", "google-chrome": "echo Google Chrome" });
  const { stdout } = node(`console.log((await import("${scripts}find-programs.mjs")).findChromium())`);
  expect(stdout.trim()).toBe(join(home, "bin/google-chrome"));
});
