import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { packPackages, publishedFolders } from "../../scripts/pack-packages.mjs";
import { manifestOf, root } from "../../scripts/setup/workspace.mjs";
import { launchBrowser, openPage } from "../browser/support/browser";
import { codeBlocksOf } from "../docs/markdown";
import { testInstalledCommand } from "./support/command-tests";
import { offerPrebuiltSqlite } from "./support/prebuilt-sqlite";
import { emptyProject } from "./support/project";

vi.setConfig({ testTimeout: 300_000, hookTimeout: 900_000 });

const project = emptyProject();
const { devDependencies } = manifestOf(root);
const HOST_PACKAGES = ["zod", "typescript", "vite", "react", "react-dom", "@types/node", "@types/react"];
const entryPoints = publishedFolders()
  .map(manifestOf)
  .flatMap(({ name, exports }) =>
    Object.keys(exports).flatMap((path) => (exports[path].import ? name + path.slice(1) : [])),
  );
const example = codeBlocksOf("README.md").find(({ text }) => text.includes("new WorkflowEngine(")).text;

beforeAll(async () => {
  const tarballs = join(project.folder, "tarballs");
  mkdirSync(tarballs);
  project.write("package.json", { name: "host", private: true, type: "module" });
  await offerPrebuiltSqlite(project);
  const hostPackages = HOST_PACKAGES.map((name) => `${name}@${devDependencies[name]}`);
  // With --engine-strict, a dependency that has dropped this Node fails the install.
  await project.run("npm", "install", "--engine-strict", ...packPackages(tarballs), ...hostPackages);
});

afterAll(project.remove);

const tsc = (...args) => project.run("node", "node_modules/typescript/bin/tsc", "--strict", "--types", "node", ...args);

it("leaves no dependency or peer missing or out of range", async () => {
  const { stdout } = await project.run("npm", "ls", "--all", "--json");
  expect(JSON.parse(stdout).problems).toBeUndefined();
});

it("gives each entry point the same exports in ESM and in CJS", async () => {
  const list = (load) => `for (const name of ${JSON.stringify(entryPoints)})
    console.log(name, Object.keys(${load}).sort().join());`;
  project.write("exports.mjs", list("await import(name)"));
  project.write("exports.cjs", list("require(name)"));
  const esm = await project.run("node", "exports.mjs");
  expect(esm).toEqual({ stdout: expect.stringMatching(/^@fredica\/core .*WorkflowEngine/m), stderr: "" });
  expect(await project.run("node", "exports.cjs")).toEqual(esm);
});

describe("the README's example", () => {
  const greeting = { stdout: expect.stringContaining("Hello, Ada"), stderr: "" };

  it("runs as ESM, and again on the database that it left", async () => {
    project.write("example.mjs", example);
    expect(await project.run("node", "example.mjs")).toEqual(greeting);
    expect(await project.run("node", "example.mjs")).toEqual(greeting);
  });

  it("runs as CJS", async () => {
    const body = example.replaceAll(/^import ([^;]*) from (".*");$/gm, "const $1 = require($2);");
    project.write("example.cjs", `(async () => {\n${body}\n})();`);
    expect(await project.run("node", "example.cjs")).toEqual(greeting);
  });

  it("compiles and runs as strict TypeScript, with every entry point's types checked too", async () => {
    const imports = entryPoints.map((name, index) => `export type * as entry${index} from "${name}";`).join("\n");
    project.write("typed/example.mts", example);
    project.write("typed/entries.mts", imports);
    project.write("typed/entries.cts", imports);
    const files = ["example.mts", "entries.mts", "entries.cts"].map((file) => `typed/${file}`);
    await tsc("--module", "nodenext", "--target", "es2022", ...files);
    expect(await project.run("node", "typed/example.mjs")).toEqual(greeting);
  });
});

describe("the command", () => testInstalledCommand(project));

it("builds the editor into a Vite app, which runs a workflow", async () => {
  cpSync(join(root, "examples/embedded-editor"), join(project.folder, "app"), {
    recursive: true,
    filter: (path) => !/[\\/](node_modules|dist)$/.test(path),
  });
  const { stderr } = await project.run("node", "node_modules/vite/bin/vite.js", "build", "app");
  expect(stderr).not.toContain("externalized for browser");

  project.write(
    "preview.mjs",
    `const { preview } = await import("vite");
    const server = await preview({ root: "app", preview: { host: "127.0.0.1", port: 0 } });
    console.log(server.resolvedUrls.local[0]);`,
  );
  const { line: url } = await project.start("node", "preview.mjs");
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await openPage(browser, url);
  page.setDefaultTimeout(90_000);
  await page.getByText("5 L on tomatoes").waitFor();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name: /start/i }).click();
  await page.getByText("4 of 4").waitFor();
  expect(page.faults).toEqual([]);
});
