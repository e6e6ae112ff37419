// Usage: node tests/crash/soak.js [--histories 100000] [--kills 500] [--seed 1]
import { parseArgs } from "node:util";
import { killWorkers } from "./kills.js";
import { SimulationFailure, simulate } from "./packages.js";

const HISTORIES_PER_LINE = 5000;
const KILLS_PER_FILE = 50;

function readOptions() {
  const defaults = { histories: "100000", kills: "500", seed: "1" };
  const options = Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]);
  const { values } = parseArgs({ options: Object.fromEntries(options) });
  for (const [name, text] of Object.entries(values)) {
    if (!/^\d+$/.test(text)) throw new Error(`--${name} must be a whole number, not "${text}".`);
  }
  return Object.fromEntries(Object.entries(values).map(([name, text]) => [name, Number(text)]));
}

function progressPrinter() {
  const startedAt = Date.now();
  return (totals) => {
    const figures = Object.entries(totals).map(([name, count]) => `${count.toLocaleString("en")} ${name}`);
    console.log(`${figures.join(", ")} in ${Math.round((Date.now() - startedAt) / 1000)} s`);
  };
}

/** Goes on past a failure, and shrinks only the first of each invariant. */
async function soakHistories(first, count) {
  const print = progressPrinter();
  const totals = { histories: 0, failures: 0, runs: 0, calls: 0, incidents: 0 };
  const broken = new Set();
  const onHistory = ({ aftermaths }, { incidents }) => {
    const runs = aftermaths.flatMap((aftermath) => [...aftermath.runs.values()]);
    totals.runs += runs.length;
    totals.incidents += incidents.length;
    for (const { calls } of runs) totals.calls += calls.length;
  };
  for (let seed = first; seed < first + count; seed++) {
    try {
      await simulate({ seed, histories: 1, shrinks: 0, onHistory });
    } catch (error) {
      if (!(error instanceof SimulationFailure)) throw error;
      const { invariant } = error.violation;
      totals.failures++;
      console.error(`Seed ${seed} breaks "${invariant}"`);
      if (!broken.has(invariant)) await simulate({ seed, histories: 1 }).catch(({ message }) => console.error(message));
      broken.add(invariant);
    }
    if (++totals.histories % HISTORIES_PER_LINE === 0 || totals.histories === count) print(totals);
  }
  return totals.failures;
}

async function soakKills(seed, count) {
  const print = progressPrinter();
  const totals = {
    kills: 0,
    failures: 0,
    runs: 0,
    calls: 0,
    "attempts interrupted": 0,
    answers: 0,
    effects: 0,
    grants: 0,
  };
  while (totals.kills < count) {
    const kills = Math.min(KILLS_PER_FILE, count - totals.kills);
    const { violations, interrupted, folder, ...counts } = await killWorkers({ kills, seed: seed + totals.kills });
    if (violations.length > 0) console.error([...violations, `The evidence is in ${folder}`].join("\n"));
    totals.kills += kills;
    totals.failures += violations.length;
    for (const [name, count] of Object.entries(counts)) totals[name] += count;
    totals["attempts interrupted"] += interrupted;
    print(totals);
  }
  return totals.failures;
}

const { histories, kills, seed } = readOptions();
const failures = (await soakHistories(seed, histories)) + (await soakKills(seed, kills));
process.exitCode = failures > 0 ? 1 : 0;
