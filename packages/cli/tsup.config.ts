import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { defineConfig } from "tsup";
import { library } from "../../tsup.base";

const REQUIRE =
  'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);';

const COMMANDS = resolve("src/commands/index.ts");

/**
 * esbuild makes a chunk for each set of lazy modules that share some code, and each of those 30 files costs Node half a
 * millisecond. Once every lazy module imports all of the common commands, what they share is one chunk.
 */
const shareOneChunk: Plugin = {
  name: "share-one-chunk",
  setup(build) {
    build.onResolve({ filter: /^\./ }, async ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const file = (await build.resolve(path, { kind: "import-statement", resolveDir })).path;
      // Relative, as esbuild writes it into a comment in the build.
      return { path: relative(".", file), namespace: "lazy" };
    });
    build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import ${JSON.stringify(COMMANDS)}; export * from ${JSON.stringify(resolve(path))};`,
      resolveDir: ".",
    }));
  },
};

export default defineConfig({
  ...library,
  entry: ["src/index.ts", "src/config.ts"],
  // Splitting keeps each command's imports out of the file that prints the help.
  splitting: true,
  shims: true,
  esbuildPlugins: [...(library.esbuildPlugins ?? []), shareOneChunk],
  esbuildOptions(options) {
    options.alias = {
      // Its main file is UMD, which cannot be bundled.
      "jsonc-parser": "jsonc-parser/lib/esm/main.js",
      // The same code as ES modules, which load quicker and can be left out where they are not used.
      yaml: resolve("node_modules/yaml/browser/index.js"),
    };
  },
  // The devDependencies are bundled, as they then load in a fraction of the time. Commander's files call `require`.
  banner: ({ format }) => (format === "esm" ? { js: REQUIRE } : {}),
  async onSuccess() {
    const env = { PATH: "" };
    writeFileSync("dist/workflow.schema.json", execFileSync(process.execPath, ["bin/fredica.js", "schema"], { env }));
  },
});
