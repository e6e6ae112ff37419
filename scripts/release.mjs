// Builds the packages, and publishes those whose version is not on npm yet. The release workflow runs it.
import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { publishedFolders } from "./pack-packages.mjs";
import { giveUp, runNode } from "./setup/commands.mjs";
import { setUp } from "./setup/index.mjs";
import { manifestOf, root } from "./setup/workspace.mjs";

const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env;
if (!GITHUB_SERVER_URL || !GITHUB_REPOSITORY) giveUp("Releases are made by .github/workflows/release.yml.");

setUp({ withTypes: true });

// npm needs the repository for provenance, and to resolve the relative links of a README.
for (const folder of publishedFolders()) {
  const url = `git+${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}.git`;
  const manifest = { ...manifestOf(folder), repository: { type: "git", url, directory: relative(root, folder) } };
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}

runNode("node_modules/@changesets/cli/bin.js", "publish");
