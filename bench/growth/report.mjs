// Runs each scenario at a size and at ten times that size.
import { basename } from "node:path";
import { figure, measure, printTable } from "../measure.mjs";

const SCENARIOS = [
  ["chain", 2000, "Chain, nodes"],
  ["mesh", 2000, "Mesh, nodes"],
  ["skips", 2000, "Skipped chain, nodes"],
  ["conditions", 2000, "Tasks and conditions in turn, nodes"],
  ["for_each", 10_000, "`for_each`, items"],
  ["unread", 1_000_000, "Conditions after a result that they read one field of, bytes"],
  ["results", 20_000, "200 results, bytes each"],
  ["history", 100_000, "Finished runs in the store"],
  ["queued", 10_000, "Queued runs"],
  ["approvals", 2000, "Runs that wait for an approval"],
  ["resources", 1000, "Tasks that share a resource of capacity 4"],
  ["effects", 1000, "A chain of tasks that call `task.once`"],
];

const scenario = (name, size) => measure("growth/scenarios.mjs", name, size);

function printFigures(title, figures) {
  printTable(
    [title, ""],
    Object.entries(figures).map(([name, value]) => [name, figure(value)]),
  );
}

export function growth(only) {
  const rows = [];
  for (const [name, size, label] of SCENARIOS.filter(([name]) => only.length === 0 || only.includes(name))) {
    console.error(`Measuring ${name}`);
    const [small, large] = [scenario(name, size), scenario(name, size * 10)];
    const title = `${label}: ${figure(size)} and ${figure(size * 10)}`;
    for (const [position, key] of Object.keys(small).entries()) {
      rows.push([position === 0 ? title : "", key, figure(small[key]), figure(large[key])]);
    }
  }
  printTable(["Scenario", "Measure", "Small", "Ten times"], rows);
  if (only.length === 0 || only.includes("idle")) printFigures("Idle engine", scenario("idle", 30));
}

export function graphs(files) {
  for (const file of files) printFigures(basename(file), scenario("graph", file));
}

export function soak([minutes = 10]) {
  printFigures("Soak", scenario("soak", minutes));
}
