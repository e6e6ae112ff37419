import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import postcss from "postcss";
import { expect, test } from "vitest";

const folder = new URL("..", import.meta.url);

const RENDER = `
const client = { definitions: {}, runs: {}, taskTypes: () => [] };
const h = react.createElement;
const page = h(kit.FredicaProvider, { client, locale: "zh-CN" },
  h(kit.WorkflowDefListPage, { onOpen() {} }),
  h(kit.WorkflowRunViewer, { runId: "a" }),
  h(kit.MaterialRunWorkflowPanel),
  h(kit.WorkflowDefinitionEditor, { value: { name: "A", nodes: [] } }),
  h(ui.SchemaForm, { schema: { type: "object", properties: { city: { type: "string" } } }, label: "A", onChange() {} }));
const stream = server.renderToPipeableStream(page, { onAllReady: () => stream.pipe(process.stdout) });`;

const MODULES = {
  kit: "@fredica/react-flow-kit",
  ui: "@fredica/react-flow-kit/ui",
  react: "react",
  server: "react-dom/server",
};

test.each([
  ["module", (name, from) => `import * as ${name} from "${from}";`],
  ["commonjs", (name, from) => `const ${name} = require("${from}");`],
])("the %s build renders on a server", async (type, load) => {
  const script =
    Object.entries(MODULES)
      .map((entry) => load(...entry))
      .join("") + RENDER;
  const args = ["--no-warnings", `--input-type=${type}`, "--eval", script];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: folder });
  expect(stderr).toBe("");
  expect(stdout.match(/class="fr-root/g)).toHaveLength(4);
  expect(stdout).toContain("工作流");
  expect(stdout).toContain(">city</label>");
});

test.each([
  ["WorkflowDefinitionEditor", false],
  ["NetworkEditor", true],
])("a bundle of %s has networks in it: %s", async (component, hasNetworks) => {
  const { metafile, outputFiles } = await build({
    stdin: {
      contents: `export { FredicaProvider, ${component} } from "@fredica/react-flow-kit";`,
      resolveDir: fileURLToPath(folder),
    },
    bundle: true,
    format: "esm",
    logLevel: "error",
    metafile: true,
    write: false,
  });
  const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  expect(bundled.some((file) => file.includes("network/"))).toBe(hasNetworks);
  expect(/network_id|fr-network/.test(outputFiles[0].text)).toBe(hasNetworks);
});

test("every rule of the stylesheet needs one of the kit's classes", async () => {
  const selectors = [];
  postcss.parse(await readFile(new URL("dist/styles.css", folder))).walkRules((rule) => {
    if (rule.parent.name !== "keyframes") selectors.push(...rule.selectors);
  });
  expect(selectors).toContain(":where(.fr-root) .react-flow__node");
  expect(selectors.filter((selector) => !selector.includes(".fr-"))).toEqual([]);
});
