import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const here = (path) => realpathSync(join(import.meta.dirname, "..", path));

/** What the built store says as it opens, in a project with that driver. */
function openWith(install) {
  const folder = mkdtempSync(join(tmpdir(), "fredica-driver-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "node_modules"));
  cpSync(here("dist/index.cjs"), join(folder, "store.cjs"));
  symlinkSync(here("node_modules/@fredica"), join(folder, "node_modules/@fredica"));
  install(join(folder, "node_modules/better-sqlite3"));
  const program = `new (require("./store.cjs").SqliteStore)({ path: "a.db" }).open(() => {})
    .then((db) => db.close().then(() => "opened"), (error) => error.message).then(console.log)`;
  return execFileSync(process.execPath, ["-e", program], { cwd: folder, encoding: "utf8" });
}

const isNode20 = process.versions.node.startsWith("20.");

test("better-sqlite3 13 opens on Node 22 and later, and is refused by name on 20", () => {
  const said = openWith((target) => symlinkSync(here("node_modules/better-sqlite3-13"), target));
  expect(said).toContain(isNode20 ? "better-sqlite3 13 needs Node 22" : "opened");
});

test("better-sqlite3 12 whose install script was skipped says how to mend it", () => {
  const source = here("node_modules/better-sqlite3-12");
  const said = openWith((target) => {
    for (const name of ["package.json", "lib"]) cpSync(join(source, name), join(target, name), { recursive: true });
    symlinkSync(join(source, "../bindings"), join(target, "../bindings"));
  });
  expect(said).toContain("npm rebuild better-sqlite3");
});
