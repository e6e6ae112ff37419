import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { PostgresStore } from "@fredica/store-postgres";
import { SqliteStore } from "@fredica/store-sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { postgresForTests } from "../../../tests/cluster/support/for-tests";
import { boot, trail } from "./harness";
import { serveModel } from "./scripted-model";

const MAIN = fileURLToPath(new URL("../../../examples/writer-and-critic/main.mjs", import.meta.url));

/** The example as a process of its own, on the built packages. */
function launch(env) {
  const child = spawn(process.execPath, [MAIN, "tides"], { env, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = Promise.all([once(child, "exit"), text(child.stdout)]);
  return { child, ended: ended.then(([[code, signal], stdout]) => ({ code, signal, stdout })) };
}

function scratchFile() {
  const folder = mkdtempSync(join(tmpdir(), "fredica-network-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, "example.db");
}

test("the writer redrafts until the critic accepts, and then the process ends by itself", async () => {
  const model = await serveModel(3);
  const { code, stdout } = await launch({ ...model.env, DATABASE: scratchFile() }).ended;
  expect([code, stdout]).toEqual([0, "Rejected: Improve 1\nRejected: Improve 2\nAccepted: Draft 3 on tides\n"]);
  expect(model.calls).toEqual(["writer 1", "critic 1", "writer 2", "critic 2", "writer 3", "critic 3"]);
});

const ROUNDS = 8;
/** At a model call: 0 kills before it is answered, and any other number that many milliseconds after. */
const KILLS = { "critic 1": 0, "writer 2": 6, "critic 3": 8, "writer 5": 0, "critic 6": 14, "critic 7": 25 };

async function survivesKills(DATABASE, store) {
  const kills = new Map(Object.entries(KILLS));
  let running = { child: undefined, ended: undefined };
  let isDoomed = false;
  const model = await serveModel(ROUNDS, async (name) => {
    const { child, ended } = running;
    // A quick process must not outrun its kill, and so pass by the next.
    if (isDoomed) await ended;
    else if (kills.has(name)) {
      const delay = kills.get(name);
      kills.delete(name);
      isDoomed = true;
      setTimeout(() => child.kill("SIGKILL"), delay);
      if (delay === 0) await ended;
    }
  });
  const endings = [];
  while (endings.at(-1)?.signal !== null) {
    isDoomed = false;
    running = launch({ ...model.env, DATABASE });
    endings.push(await running.ended);
  }
  expect(endings.map(({ code, signal }) => signal ?? code)).toEqual([...Object.keys(KILLS).map(() => "SIGKILL"), 0]);

  const { engine, networks } = await boot({}, { store, engine: { concurrency: 0 } });
  const { items } = await networks.runs.list();
  const run = await networks.runs.get(items[0].id);
  const rounds = Array.from({ length: ROUNDS }, (_, index) => index + 1);
  expect([items.length, run.status]).toEqual([1, "completed"]);
  expect(run.outputs.map(({ draft }) => draft)).toEqual(rounds.map((round) => `Draft ${round} on tides`));
  expect(trail(run).split(" ").sort()).toEqual(
    ["brief", ...rounds.flatMap(() => ["writer", "submit", "critic", "revise", "report"])].sort(),
  );
  // The engine has one run for each step, and no other.
  const runs = (await engine.runs.list({ limit: 1000 })).items;
  expect(runs.map(({ id }) => id).sort()).toEqual(run.steps.map(({ run_id }) => run_id).sort());

  // A model is asked twice only where the engine has an interrupted attempt on record, which is at most one a kill.
  let interrupted = 0;
  for (const role of ["writer", "critic"]) {
    for (const [index, { run_id }] of run.steps.filter(({ element_id }) => element_id === role).entries()) {
      const [{ attempts }] = (await engine.runs.get(run_id)).nodes;
      expect(model.calls.filter((name) => name === `${role} ${index + 1}`).length).toBeLessThanOrEqual(attempts);
      interrupted += attempts - 1;
    }
  }
  expect(interrupted).toBeLessThanOrEqual(Object.keys(KILLS).length);
}

describe("kill -9 in mid-loop repeats no step and no reply", { timeout: 180_000 }, () => {
  test("on SQLite", () => {
    const path = scratchFile();
    return survivesKills(path, new SqliteStore({ path }));
  });

  describe("on PostgreSQL", () => {
    const server = postgresForTests();
    test("too", () => survivesKills(server.url, new PostgresStore({ url: server.url })));
  });
});
