import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, it } from "vitest";
import { manifestOf, root } from "../../scripts/setup/workspace.mjs";
import { testInstalledCommand } from "./support/command-tests";
import { offerPrebuiltSqlite } from "./support/prebuilt-sqlite";
import { emptyProject } from "./support/project";

const repository = emptyProject();
const project = emptyProject();

/** A repository of the working tree, so that edits are tested before they are committed. */
async function commitWorkingTree() {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const file of execFileSync("git", listing, { cwd: root, encoding: "utf8" }).split("\0")) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(repository.folder, file));
  }
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  await repository.run("git", "init");
  await repository.run("git", "add", ".");
  await repository.run("git", ...author, "commit", "--no-verify", "--message=Test");
}

/** Puts a pnpm that always fails ahead of any that the machine has. */
function hidePnpm() {
  project.write("no-pnpm/pnpm", "#!/bin/sh\necho 'pnpm: not found' >&2\nexit 127\n");
  chmodSync(join(project.folder, "no-pnpm/pnpm"), 0o755);
  project.env.PATH = [join(project.folder, "no-pnpm"), project.env.PATH].join(delimiter);
}

beforeAll(async () => {
  await commitWorkingTree();
  hidePnpm();
  await offerPrebuiltSqlite(project);
  project.write("package.json", { name: "host", private: true });
  await project.run("npm", "install", "--allow-git=root", `git+${pathToFileURL(repository.folder)}`);
  repository.remove();
}, 1_800_000);

afterAll(() => {
  repository.remove();
  project.remove();
});

it("asks npm for the SQLite that the store asks for", () => {
  expect(manifestOf(root).dependencies).toEqual(manifestOf(join(root, "packages/store-sqlite")).dependencies);
});

testInstalledCommand(project);
