// The editor beside a bare React Flow, on the same graph in Chromium: node scripts/run.mjs bench/editor.mjs [nodes]
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { findChromium } from "../scripts/setup/find-programs.mjs";

const SIZE = Number(process.argv[2] ?? 500);
const ROWS = 20;
const ROUNDS = 3;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Columns of tasks. Each reads the one before it in its row, and every third also follows one in the next row. */
function workflowOf(size) {
  const nodes = [];
  const edges = [];
  for (let index = 0; index < size; index++) {
    const [id, before] = [`n${index}`, index - ROWS];
    const position = { x: Math.floor(index / ROWS) * 300, y: (index % ROWS) * 100 };
    const text = before < 0 ? "start" : `%context.n${before}.text%`;
    nodes.push({ id, type: "TASK", task_type: "STEP", position, payload_tpl: { text } });
    if (before < 0) continue;
    edges.push({ source_node_id: `n${before}`, target_node_id: id });
    if (index % 3 === 0 && (index + 1) % ROWS > 0) edges.push({ source_node_id: `n${before + 1}`, target_node_id: id });
  }
  return { name: "Benchmark", nodes, edges };
}

const { outputFiles } = await build({
  entryPoints: [here("editor/page.jsx")],
  nodePaths: [here("../packages/react-flow-kit/node_modules")],
  bundle: true,
  minify: true,
  jsx: "automatic",
  outdir: "page",
  write: false,
});
const textOf = (ending) => outputFiles.find(({ path }) => path.endsWith(ending)).text;

const workflow = workflowOf(SIZE);
const unplaced = { ...workflow, nodes: workflow.nodes.map(({ position: _, ...node }) => node) };
const offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
const browser = await chromium.launch({ executablePath: findChromium(), args: [...offline, "--no-first-run"] });

/** A new page for each, so that nothing is warm. */
async function onPage(steps) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.setContent('<!doctype html><body style="margin: 0"><div id="root" style="height: 100vh"></div>');
  await page.addStyleTag({ content: textOf(".css") });
  await page.addScriptTag({ content: textOf(".js") });
  await steps((name, ...args) => page.evaluate(([step, given]) => window.measure[step](...given), [name, args]));
  await page.close();
}

const samples = {};
const note = (row, kind, value) => {
  samples[row] ??= { editor: [], bare: [] };
  samples[row][kind].push(value);
};
try {
  for (let round = 0; round < ROUNDS; round++) {
    for (const kind of ["editor", "bare"]) {
      await onPage(async (measure) => {
        note("open, ms", kind, await measure("open", kind, workflow));
        note("drag as opened, frames/s", kind, await measure("drag"));
        if ((await measure("showAll")) !== SIZE) throw new Error("Not every node is in view.");
        note("drag with all in view, frames/s", kind, await measure("drag"));
        if (kind === "editor") note("type a letter, ms", kind, await measure("type"));
      });
    }
    await onPage(async (measure) =>
      note("open with no positions, ms", "editor", await measure("open", "editor", unplaced)),
    );
  }
} finally {
  await browser.close();
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
console.log(`${SIZE} nodes, ${workflow.edges.length} edges, median of ${ROUNDS}`);
console.table(
  Object.fromEntries(
    Object.entries(samples).map(([row, values]) => {
      const [editor, bare] = [median(values.editor), median(values.bare)];
      const compared = bare && { "bare React Flow": Math.round(bare), ratio: Number((editor / bare).toFixed(2)) };
      return [row, { editor: Math.round(editor), ...compared }];
    }),
  ),
);
