import { readFile, rename, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";
import { build } from "esbuild";

const sandbox = fileURLToPath(new URL("../src/runtime/execution/sandbox", import.meta.url));
const quickJs = dirname(createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/package.json"));

/**
 * Writes the sandbox's worker and QuickJS into one module, as strings, so that they survive a host's bundler.
 * Both the build and the tests run this first.
 */
export default async function embedSandbox(): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: [join(sandbox, "worker/main.ts")],
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    // QuickJS's loader wants a location, but is handed its WebAssembly and reads no file.
    define: { "import.meta.url": "process.execPath" },
    write: false,
  });
  const wasm = brotliCompressSync(await readFile(join(quickJs, "dist/emscripten-module.wasm")), {
    params: { [constants.BROTLI_PARAM_QUALITY]: 9 },
  });
  const module = [
    `/*! This file includes QuickJS and quickjs-emscripten.\n\n${await readFile(join(quickJs, "LICENSE"), "utf8")}*/`,
    `export const workerCode = ${JSON.stringify(outputFiles[0]?.text)};`,
    `export const packedWasm = "${wasm.toString("base64")}";\n`,
  ].join("\n");

  // Renamed into place, since a build and a test run may overlap.
  const target = join(sandbox, "embedded-worker.js");
  await writeFile(`${target}.${process.pid}`, module);
  await rename(`${target}.${process.pid}`, target);
}
