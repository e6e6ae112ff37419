import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { expect, it, onTestFinished } from "vitest";

// It never closes the sandbox, so it exits only if an idle one lets it.
const HOST = `
  import { compileJsonSchema } from "../../records/json-schema/json-schema";
  import { QuickJsSandbox } from "./quickjs-sandbox";

  const sandbox = new QuickJsSandbox({ conditionMs: 200, conditionBytes: 2 ** 26 });
  const evaluate = (expression) =>
    sandbox.evaluate({ expression, scope: '{"inputs":"yes"}' }, new AbortController().signal);
  (async () => {
    const check = await compileJsonSchema({ type: "string" });
    const late = await evaluate("(() => { for (;;); })()").catch((error) => error.code);
    console.log(late, await evaluate("inputs"), check(1)[0].message);
  })();
`;

it.each([
  ["esm", "host.mjs"],
  ["cjs", "host.cjs"],
])("works in a host's %s bundle, far from node_modules", async (format, name) => {
  const cwd = await mkdtemp(join(tmpdir(), "fredica-bundle-"));
  onTestFinished(() => rm(cwd, { recursive: true }));
  const outfile = join(cwd, name);
  const stdin = { contents: HOST, resolveDir: import.meta.dirname };
  await build({ stdin, outfile, format, bundle: true, minify: true, keepNames: true, platform: "node" });

  const args = format === "cjs" ? [name] : ["--input-type=module", "-e", `import "${pathToFileURL(outfile)}"`];
  expect(await promisify(execFile)(process.execPath, args, { cwd, timeout: 30_000 })).toEqual({
    stdout: "condition_timeout yes the value must be a string\n",
    stderr: "",
  });
  expect(await readFile(outfile, "utf8")).toContain("Fabrice Bellard");
});
