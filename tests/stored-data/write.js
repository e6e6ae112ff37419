// Writes versions/<name> with the built packages: a SQLite file and a PostgreSQL dump, each as a killed process left it.
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PostgresStore } from "@fredica/store-postgres";
import { SqliteStore } from "@fredica/store-sqlite";
import Database from "better-sqlite3";
import { findPostgres } from "../../scripts/setup/find-programs.mjs";
import { startPostgres } from "../cluster/support/index.js";
import { fill } from "./fill.js";
import { readAll } from "./read-all.js";

// Long past, so that its timers and leases have run out wherever it is tested.
const shiftMs = Date.parse("2025-01-15T12:00:00Z") - Date.now();
const realNow = Date.now;
Date.now = () => realNow() + shiftMs;

const storeAt = (place) =>
  /^postgres:/.test(place) ? new PostgresStore({ url: place }) : new SqliteStore({ path: place });
const [argument] = process.argv.slice(2);

if (process.send) process.send(await fill(() => storeAt(argument)));
else await writeVersion(argument);

async function writeVersion(name) {
  const folder = fileURLToPath(new URL(`versions/${name}`, import.meta.url));
  if (!name || existsSync(folder))
    throw new Error("Give the name of a new folder, such as the next release's version.");
  mkdirSync(folder, { recursive: true });

  const path = join(folder, "sqlite.db");
  const inSqlite = await fillAndKill(path);
  new Database(path).exec("vacuum").close();
  // Reading adds a lease of its own.
  const asKilled = readFileSync(path);
  await writeExpectations(join(folder, "sqlite.json"), path, inSqlite);
  writeFileSync(path, asKilled);
  for (const ending of ["-wal", "-shm"]) rmSync(path + ending, { force: true });

  const server = await startPostgres();
  try {
    const inPostgres = await fillAndKill(server.url);
    // These alone go by the server's clock.
    await server.psql(`update fredica_leases set expires_at = expires_at + ${shiftMs} where expires_at > 0`);
    writeFileSync(join(folder, "postgres.sql"), dump(server.url));
    await writeExpectations(join(folder, "postgres.json"), server.url, inPostgres);
  } finally {
    await server.stop();
  }
}

async function fillAndKill(place) {
  const child = fork(fileURLToPath(import.meta.url), [place]);
  const exited = once(child, "exit");
  const [names] = await Promise.race([once(child, "message"), exited]);
  child.kill("SIGKILL");
  if ((await exited)[1] !== "SIGKILL") throw new Error("The store could not be filled. The cause is above.");
  return names;
}

/** Plain statements, without the lines that only psql, or only a server of this version, would take. */
function dump(url) {
  const options = ["--no-owner", "--no-privileges", "--rows-per-insert=1000", url];
  const text = execFileSync(join(findPostgres(), "pg_dump"), options, { encoding: "utf8" });
  return text.replaceAll(/^(--.*|\\.*|SET transaction_timeout.*|)\n/gm, "");
}

async function writeExpectations(file, place, names) {
  const lines = Object.entries(await readAll(storeAt(place))).map((pair) =>
    pair.map((each) => JSON.stringify(each)).join(": "),
  );
  writeFileSync(file, `{ "names": ${JSON.stringify(names)},\n"contents": {\n${lines.join(",\n")}\n} }\n`);
}
