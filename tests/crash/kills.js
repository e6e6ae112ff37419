import { randomInt } from "node:crypto";
import { mkdtempSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { leftOnAgenda, workThrough } from "./ordeal.js";
import { SQLITE_DRIVER, WorkerProcess } from "./worker-process.js";

const Database = createRequire(import.meta.url)(SQLITE_DRIVER);

/**
 * Two workers share a new SQLite file, while one or both are killed with SIGKILL, `kills` times in all. They also copy the
 * database's files now and then, as a host's backup might, and another program opens it.
 */
export function killWorkers({ kills, seed }) {
  const folder = mkdtempSync(join(tmpdir(), "fredica-kills-"));
  const place = { path: join(folder, "fredica.db") };
  return workThrough({
    folder,
    seed,
    places: [place, place],
    excused: /lost its locks/,
    disturb: (workers) => keepKilling(folder, place, workers, kills),
    check: () => visit(place, checkFile),
  });
}

async function keepKilling(folder, place, workers, kills) {
  for (let left = kills; left > 0; ) {
    // No other connection is open, so that after a double kill SQLite has to recover its log.
    const victims = left > 1 && randomInt(5) === 0 ? [0, 1] : [randomInt(2)];
    // Most kills come amid work, and some while a worker may still be opening the file or recovering.
    if (left < kills && randomInt(10) === 0) await sleep(randomInt(400));
    else await Promise.all(victims.map((victim) => workers[victim].nextCall())).then(() => sleep(randomInt(60)));
    const killed = await Promise.all(victims.map((victim) => workers[victim].kill()));
    if (killed.includes(false)) throw new Error("A worker exited by itself.");
    left -= victims.length;
    if (victims.length === 1 && (left % 3 === 0 || randomInt(3) === 0)) {
      // The one that is left is the only process that can tell the visitor that the log is in use.
      await workers[1 - victims[0]].copyFiles();
      visit(place, (db) => db.pragma("schema_version"));
    }
    for (const victim of left > 0 ? victims : [])
      workers[victim] = new WorkerProcess(folder, { place, startsRuns: true });
  }
}

function visit({ path }, read) {
  const db = new Database(path, { timeout: 60_000 });
  try {
    return read(db);
  } finally {
    db.close();
  }
}

function checkFile(db) {
  const integrity = db.pragma("integrity_check", { simple: true });
  const waiting = db.prepare(leftOnAgenda()).pluck().get();
  return [integrity !== "ok" && `The file is damaged: ${integrity}`, waiting > 0 && "The agenda is not empty"];
}
