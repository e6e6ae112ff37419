// Times the built `fredica` command, as a user calls it, against a Node process that does nothing.
import { spawnSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { figure, inBench, median, printTable, range, scratchFolder } from "./measure.mjs";

const binary = inBench("../packages/cli/bin/fredica.js");
const cwd = scratchFolder();
const env = { ...process.env, FREDICA_DATA_DIR: join(cwd, "data"), XDG_CACHE_HOME: join(cwd, "cache") };

function time(args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, env, maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(`${args.join(" ")} gave ${status}: ${stderr}`);
  return performance.now() - start;
}

/** Each round times both, so that a busy spell slows them alike. */
function compare(line, rounds) {
  const pairs = range(rounds).map(() => [time(["-e", ""]), time([binary, ...line.split(" ")])]);
  const [bare, command] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  return [`fredica ${line.replace(/ --config.*/, "")}`, figure(command), `${figure(command / bare)}x`];
}

function writeChain(name, length) {
  const nodes = range(length).map((n) => ({
    id: `n${n}`,
    type: "TASK",
    task_type: "ECHO",
    payload_tpl: { value: n === 0 ? 0 : `%context.n${n - 1}.value%` },
  }));
  const edges = range(length - 1).map((n) => ({ source_node_id: `n${n}`, target_node_id: `n${n + 1}` }));
  const list = (items) =>
    items
      .map(
        (item) =>
          `  - ${Object.entries(item)
            .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
            .join("\n    ")}\n`,
      )
      .join("");
  writeFileSync(join(cwd, `${name}.json`), JSON.stringify({ name, nodes, edges }, null, 2));
  writeFileSync(join(cwd, `${name}.yaml`), `name: ${name}\nnodes:\n${list(nodes)}edges:\n${list(edges)}`);
}

function writeLoop(name, length) {
  const node = { id: "each", type: "TASK", task_type: "ECHO", for_each: range(length), payload_tpl: { n: "%item%" } };
  writeFileSync(join(cwd, `${name}.json`), JSON.stringify({ name, nodes: [node] }));
}

const config = 'export default { executors: [{ type: "ECHO", effects: "none", run: (payload: unknown) => payload }] };';
writeFileSync(join(cwd, "fredica.config.ts"), config);
writeChain("chain-10", 10);
writeChain("chain-1000", 1000);
writeChain("chain-10000", 10_000);
writeLoop("loop-2000", 2000);
writeLoop("loop-20000", 20_000);
copyFileSync(inBench("../examples/video.yaml"), join(cwd, "video.yaml"));
for (const line of ["run chain-10.json", "init starter", "workflows list"]) time([binary, ...line.split(" ")]);

const cases = {
  "--help": 15,
  "validate chain-10.yaml": 5,
  "run chain-10.yaml": 5,
  "runs list": 5,
  "runs show last": 5,
  "workflows list": 5,
  // The starter has zod schemas and an input_schema, and the example has the built-in task types.
  "run starter/hello.yaml --config starter/fredica.config.ts": 5,
  "validate video.yaml": 5,
  "validate chain-1000.yaml": 3,
  "validate chain-10000.yaml": 3,
  "validate chain-10000.json": 3,
  "graph chain-10000.json": 3,
  "run chain-1000.json": 3,
  "run loop-2000.json": 3,
  "run loop-20000.json": 3,
  "runs show last --json": 3,
  "runs show last each[7]": 3,
};
const rows = Object.entries(cases).map(([line, rounds]) => compare(line, rounds));
printTable(["Command", "ms", 'Against node -e ""'], rows);
