import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import ts from "typescript";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { packPackages, publishedFolders, tarballName } from "../../scripts/pack-packages.mjs";
import { manifestOf, root } from "../../scripts/setup/workspace.mjs";
import { emptyProject } from "./support/project";

vi.setConfig({ testTimeout: 300_000, hookTimeout: 300_000 });

/** BullMQ and @hono/node-server load these, and leave them to their users to install. */
const PEERS_OF_DEPENDENCIES = { "@fredica/queue-bullmq": "ioredis", "@fredica/http": "hono" };

const project = emptyProject();
const manifests = publishedFolders().map(manifestOf);
const unpacked = (name, file = "") => join(project.folder, name, file);
const read = (name, file) => readFileSync(unpacked(name, file), "utf8");
const filesOf = (name) => readdirSync(unpacked(name), { recursive: true });

beforeAll(async () => {
  packPackages(project.folder);
  for (const manifest of manifests) {
    mkdirSync(unpacked(manifest.name), { recursive: true });
    await project.run("tar", "-xzf", tarballName(manifest), "--strip-components=1", "-C", manifest.name);
  }
});

afterAll(project.remove);

/** `import`, `require` or `createRequire(…)`. */
const isLoader = ({ kind, text, expression }) =>
  kind === ts.SyntaxKind.ImportKeyword || text === "require" || /^createRequire\d*$/.test(expression?.text);

function specifiersIn(node, found = []) {
  const isLoad = ts.isCallExpression(node) && isLoader(node.expression);
  const specifier = isLoad ? node.arguments[0] : (node.moduleSpecifier ?? node.argument?.literal);
  if (specifier && ts.isStringLiteral(specifier)) found.push(specifier.text);
  ts.forEachChild(node, (child) => void specifiersIn(child, found));
  return found;
}

/** The packages that the code and the types import. The studio's app is a bundle, and imports none. */
function importedBy(name) {
  const specifiers = filesOf(name)
    .filter((file) => /^(dist(\/worker)?|bin)\/[^/]+\.c?[jt]s$/.test(file))
    .flatMap((file) => specifiersIn(ts.createSourceFile(file, read(name, file), ts.ScriptTarget.Latest)));
  const bare = specifiers.filter((specifier) => !specifier.startsWith(".") && !isBuiltin(specifier));
  return new Set(bare.map((specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0]));
}

describe.each(manifests)("$name", (manifest) => {
  const { name, exports, dependencies = {}, peerDependencies = {} } = manifest;

  it("passes publint", async () => {
    const { messages, pkg } = await publint({ pkgDir: unpacked(name), pack: false, level: "warning" });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  it("passes arethetypeswrong", async () => {
    const code = Object.keys(exports).filter((path) => exports[path].import);
    const tarball = createPackageFromTarballData(readFileSync(join(project.folder, tarballName(manifest))));
    expect(await checkPackage(tarball, { entrypoints: code })).toMatchObject({
      types: { kind: "included" },
      problems: [],
    });
  });

  it("depends on all that it imports, and on nothing else", () => {
    const imported = importedBy(name);
    expect([...imported].filter((each) => !dependencies[each] && !peerDependencies[each])).toEqual([]);
    expect(
      Object.keys(dependencies).filter((each) => !imported.has(each) && each !== PEERS_OF_DEPENDENCIES[name]),
    ).toEqual([]);
  });

  it("has a README and the licence, and no tests or paths of this machine", () => {
    expect(read(name, "README.md")).toMatch(new RegExp(`^# ${name}\\n`));
    expect(read(name, "LICENSE")).toBe(readFileSync(join(root, "LICENSE"), "utf8"));
    expect(filesOf(name).filter((file) => /\.test\.|\.map$|^src\b/.test(file))).toEqual([]);
    const code = filesOf(name).filter((file) => /\.(c?[jt]s|json|css|txt)$/.test(file));
    expect(code.filter((file) => read(name, file).includes(join(root, "packages")))).toEqual([]);
  });
});

it.each([
  ["core", "dist/THIRD-PARTY-NOTICES.txt", ["quickjs-emscripten-core", "Fabrice Bellard"]],
  ["store-sqlite", "dist/THIRD-PARTY-NOTICES.txt", ["kysely"]],
  ["store-postgres", "dist/THIRD-PARTY-NOTICES.txt", ["kysely"]],
  ["react-flow-kit", "dist/THIRD-PARTY-NOTICES.txt", ["@rjsf/core", "@xyflow/react", "Apache License"]],
  ["studio", "dist/app/notices.txt", ["@rjsf/core", "react-dom", "SIL Open Font License"]],
])("%s has the licences of what it bundles", (folder, file, words) => {
  for (const word of words) expect(read(`@fredica/${folder}`, file)).toContain(word);
});
