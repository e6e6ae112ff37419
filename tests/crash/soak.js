// Usage: node tests/crash/soak.js [--histories 25000] [--kills 100] [--restarts 100] [--seed 1]
import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";

/** How many of each kind make one part. Kills and restarts get a new database for each. */
const PART_SIZES = { restarts: 25, kills: 50, histories: 500 };
const HISTORIES_PER_LINE = 5000;

function readOptions() {
  const defaults = { histories: "25000", kills: "100", restarts: "100", seed: "1" };
  const options = Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]);
  const { values } = parseArgs({ options: Object.fromEntries(options) });
  for (const [name, text] of Object.entries(values)) {
    if (!/^\d+$/.test(text)) throw new Error(`--${name} must be a whole number, not "${text}".`);
  }
  return Object.fromEntries(Object.entries(values).map(([name, text]) => [name, Number(text)]));
}

const options = readOptions();
const startedAt = Date.now();
const totals = {};

function* partsOf(kind) {
  for (let done = 0; done < options[kind]; done += PART_SIZES[kind]) {
    yield { kind, count: Math.min(PART_SIZES[kind], options[kind] - done), seed: options.seed + done };
  }
}

function record({ kind, count }, { violations, folder, ...counts }) {
  if (violations.length > 0) {
    process.exitCode = 1;
    console.error([...violations, ...(folder ? [`The evidence is in ${folder}`] : [])].join("\n"));
  }
  totals[kind] ??= {};
  const total = totals[kind];
  for (const [name, more] of Object.entries({ [kind]: count, failures: violations.length, ...counts })) {
    total[name] = (total[name] ?? 0) + more;
  }
  if (kind === "histories" && total[kind] % HISTORIES_PER_LINE !== 0 && total[kind] < options[kind]) return;
  const figures = Object.entries(total).map(([name, sum]) => `${sum.toLocaleString("en")} ${name}`);
  console.log(`${figures.join(", ")} after ${Math.round((Date.now() - startedAt) / 1000)} s`);
}

async function work(parts) {
  const child = fork(new URL("soak-process.js", import.meta.url));
  child.on("exit", (code, signal) => {
    if (code !== 0) throw new Error(`A process of the soak ended with ${code ?? signal}.`);
  });
  for (let part = parts.shift(); part; part = parts.shift()) {
    child.send(part);
    record(part, (await once(child, "message"))[0]);
  }
  child.disconnect();
}

// Kills and restarts mostly wait, so they run beside the histories, which keep every core busy.
const [restarts, kills, histories] = Object.keys(PART_SIZES).map((kind) => [...partsOf(kind)]);
await Promise.all([restarts, kills, ...Array(availableParallelism()).fill(histories)].map(work));
