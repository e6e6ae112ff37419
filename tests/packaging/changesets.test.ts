import { cpSync, existsSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { publishedFolders } from "../../scripts/pack-packages.mjs";
import { manifestOf, packageFolders, root } from "../../scripts/setup/workspace.mjs";
import { emptyProject } from "./support/project";

it("turns the changesets into one version for all packages, and a changelog for each", async () => {
  const copy = emptyProject();
  onTestFinished(copy.remove);
  const manifests = [root, ...packageFolders()].map((folder) => relative(root, join(folder, "package.json")));
  for (const path of [".changeset", "pnpm-workspace.yaml", ...manifests]) {
    cpSync(join(root, path), join(copy.folder, path), { recursive: true });
  }
  // Just after a release there is none.
  copy.write(".changeset/one-more.md", '---\n"@fredica/core": patch\n---\n\nA fix.\n');

  await copy.run(join(root, "node_modules/.bin/changeset"), "version");

  const released = publishedFolders().map((folder) => join(copy.folder, relative(root, folder)));
  const versions = new Set(released.map((folder) => manifestOf(folder).version));
  expect([...versions]).toEqual([expect.stringMatching(/^\d+\.\d+\.\d+$/)]);
  expect(released.filter((folder) => !existsSync(join(folder, "CHANGELOG.md")))).toEqual([]);
  expect(readdirSync(join(copy.folder, ".changeset"))).toEqual(["config.json"]);
});
