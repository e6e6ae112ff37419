// Fredica on PostgreSQL, which this starts with its default settings: `node scripts/run.mjs bench/cluster.mjs [PART...]`
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { installPrograms } from "../scripts/setup/install-programs.mjs";
import { postgres } from "../scripts/setup/programs.mjs";
import { startPostgres } from "../tests/cluster/support/index.js";
import { figure, inBench, measure, median, printTable, range } from "./measure.mjs";

const ROUNDS = 3;
const ITEMS = 10_000;
/** What `runWorkload` does before it starts its clock. */
const WARM_UP_STEPS = 200;

async function dbos(server) {
  if (!existsSync(inBench("peers/node_modules/@dbos-inc/dbos-sdk"))) {
    console.error("Installing the peers in bench/peers, apart from the workspace.");
    execSync("npm install --no-package-lock --loglevel=error", { cwd: inBench("peers"), stdio: ["ignore", 2, 2] });
  }
  const engines = [
    { label: "DBOS", script: "peers/dbos.mjs" },
    { label: "Fredica", script: "cluster/workload.mjs" },
    { label: "Fredica, each run handed over by the queue", script: "cluster/workload.mjs", mode: "apart" },
  ].map((engine) => ({ ...engine, rates: [] }));
  for (const _ of range(ROUNDS)) {
    for (const { script, mode = "", rates } of engines) {
      const { steps, ms } = measure(script, "throughput", await server.newDatabase(), mode);
      rates.push((steps * 1000) / ms);
    }
  }
  const peer = median(engines[0].rates);
  printTable(
    ["`throughput`", "Steps/s", "Against DBOS"],
    engines.map(({ label, rates }) => [label, figure(median(rates)), `${figure(median(rates) / peer)}×`]),
  );
}

async function workers(server) {
  const rows = [];
  for (const count of [1, 3]) {
    rows.push({ count, ...measure("cluster/for-each.mjs", await server.newDatabase(), count, ITEMS) });
  }
  printTable(
    [`Workers on ${figure(ITEMS)} items of 50 ms`, "Seconds", "Against one", "Their CPU ms per item, early", "Late"],
    rows.map(({ count, ms, earlyCpuMs, lateCpuMs }) => [
      count,
      figure(ms / 1000),
      `${figure(rows[0].ms / ms)}×`,
      figure(earlyCpuMs),
      figure(lateCpuMs),
    ]),
  );
}

async function writes(server) {
  const url = await server.newDatabase();
  // A backend reports its counts as it ends.
  const others = "select count(*) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()";
  const totals = async () => {
    while ((await server.psql(others, url)) !== "0");
    const sql = `select txid_snapshot_xmax(txid_current_snapshot()), tup_inserted + tup_updated + tup_deleted,
      pg_current_wal_lsn() - '0/0', pg_database_size(datid), active_time * 1000
      from pg_stat_database where datname = current_database()`;
    return (await server.psql(sql, url)).split("|").map(Number);
  };
  // The migrations are not to be counted.
  measure("cluster/workload.mjs", "throughput", url);
  const rows = [];
  for (const [label, workload] of [
    ["One step at a time (`chain1000`)", "chain1000"],
    ["50 runs at a time (`sustained`)", "sustained"],
  ]) {
    const before = await totals();
    const { steps } = measure("cluster/workload.mjs", workload, url);
    const after = await totals();
    rows.push([label, ...after.map((total, column) => figure((total - before[column]) / (steps + WARM_UP_STEPS)))]);
  }
  printTable(["Per step", "Commits", "Rows written", "WAL bytes", "Bytes kept", "µs in the server"], rows);
}

const PARTS = new Map(Object.entries({ dbos, workers, writes }));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : [...PARTS.keys()];
if (!chosen.every((name) => PARTS.has(name))) {
  console.error(`The parts are: ${[...PARTS.keys()].join(", ")}.`);
  process.exit(2);
}
installPrograms([postgres]);
const server = await startPostgres({});
try {
  console.log(`Node ${process.versions.node}, PostgreSQL ${await server.psql("show server_version")}`);
  for (const name of chosen) await PARTS.get(name)(server);
} finally {
  await server.stop();
}
