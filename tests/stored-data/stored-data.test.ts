import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { RUN_STATUSES } from "@fredica/core/internal";
import { PostgresStore } from "@fredica/store-postgres";
import Database from "better-sqlite3";
import pg from "pg";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { postgresForTests } from "../cluster/support/for-tests";
import { scratchFile, sqliteAt } from "../engine/support/harness";
import { SECRET_KEY, startHost, TENANT } from "./host.js";
import { readAll } from "./read-all.js";

vi.setConfig({ testTimeout: 120_000 });

const versions = fileURLToPath(new URL("versions", import.meta.url));
const server = postgresForTests();

/** Each gives a store on a copy of a version's data. */
const copies = {
  sqlite(folder, changes = "") {
    const path = scratchFile();
    copyFileSync(join(folder, "sqlite.db"), path);
    new Database(path).exec(changes).close();
    return sqliteAt(path);
  },
  async postgres(folder, changes = "") {
    const url = await server.newDatabase();
    const client = new pg.Client(url);
    await client.connect();
    await client
      .query(`${readFileSync(join(folder, "postgres.sql"), "utf8")}; set search_path = public; ${changes}`)
      .finally(() => client.end());
    return new PostgresStore({ url });
  },
};

function travelTo(date) {
  const realNow = Date.now;
  const shiftMs = Date.parse(date) - realNow();
  Date.now = () => realNow() + shiftMs;
  onTestFinished(() => {
    Date.now = realNow;
  });
}

const cases = readdirSync(versions).flatMap((version) => Object.keys(copies).map((kind) => [version, kind]));

describe.each(cases)("the data that %s left in %s", (version, kind) => {
  const open = () => copies[kind](join(versions, version));
  const { names, contents } = JSON.parse(readFileSync(join(versions, version, `${kind}.json`), "utf8"));

  it("reads as it did then, with a run in each status", async () => {
    const found = await readAll(await open());
    expect(Object.keys(found).sort()).toEqual(Object.keys(contents).sort());
    // A later release may add fields.
    expect(found).toMatchObject(contents);
    const statuses = Object.values(names.runs).map((id) => found[`run ${id}`].status);
    expect(new Set(statuses)).toEqual(new Set(RUN_STATUSES));
  });

  it.each(["2025-01-17", "2045-06-30"])(
    "is carried to its end on %s, and repeats nothing that was done",
    async (date) => {
      travelTo(`${date}T12:00:00Z`);
      const secretKey = ["the key that takes the old one's place", SECRET_KEY];
      const { engine, networks, calls, stop } = await startHost(await open(), { secretKey, leaseMs: 4000 });
      onTestFinished(stop);
      const faults = [];
      engine.on("error", (error) => faults.push(error));
      const { runs } = engine;
      const ids = { ...names.runs };
      const callsOf = (id) => calls.filter(({ run_id }) => run_id === id);

      const { items: asking } = await runs.search({ needs_answer: true });
      expect(asking.map(({ id }) => id).sort()).toEqual([ids.approval, ids.tenant].sort());
      await runs.signal({ run_id: ids.approval, node_id: "middle", value: true });
      await engine.forTenant(TENANT).runs.signal({ run_id: ids.tenant, node_id: "middle", value: true });
      expect((await runs.wait(ids.sending)).error.code).toBe("task_interrupted");
      const settling = (happened) => ({ settle: [{ node_id: "middle", key: "second", happened }] });
      const resumes = { failed: {}, cancelled: {}, uncertain: settling(true), sending: settling(false) };
      for (const [name, options] of Object.entries(resumes)) ids[name] = (await runs.resume(ids[name], options)).id;

      for (const [name, id] of Object.entries(ids)) {
        expect(await runs.wait(id), name).toMatchObject({ status: "completed", output: names.word });
        const { nodes } = contents[`run ${names.runs[name]}`];
        const done = nodes.filter(({ status }) => status === "completed").map(({ node_def_id }) => node_def_id);
        expect(
          callsOf(id).filter(({ node_id }) => done.includes(node_id)),
          name,
        ).toEqual([]);
      }
      expect(calls.filter(({ effect }) => effect)).toEqual([{ run_id: ids.sending, effect: "second" }]);
      expect(callsOf(ids.approval)).toMatchObject([{ payload: { token: "the host's token" } }]);
      expect(callsOf(ids.tenant)).toMatchObject([{ payload: { token: "the tenant's token" } }]);
      await expect(engine.forTenant(TENANT).runs.get(ids.approval)).rejects.toMatchObject({ code: "run_not_found" });

      const { status, outputs, steps } = await networks.runs.wait(names.network);
      expect({ status, outputs }).toEqual({ status: "completed", outputs: [{ total: 4 }] });
      expect(steps.filter(({ element_id }) => element_id === "counter")).toHaveLength(4);

      const lastRun = async () => (await engine.schedules.get("daily")).last_run_id;
      await expect.poll(lastRun, { timeout: 60_000 }).not.toBeOneOf([null, ids.scheduled]);
      expect(await runs.wait(await lastRun())).toMatchObject({ status: "completed", business_date: date });

      const sentAgain = { workflow_def_id: "completed", inputs: { word: names.word }, request_id: "completed" };
      expect((await runs.start(sentAgain)).id).toBe(ids.completed);
      const { id } = await runs.start({ workflow_def_id: "fork", inputs: { word: "new" } });
      expect((await runs.wait(id)).output).toBe("new");
      // Two tokens and the saved model's key: each must decrypt to be moved.
      expect(await engine.secrets.rotate()).toEqual({ rotated: 3 });
      expect(faults).toEqual([]);
    },
  );
});

it.each(Object.keys(copies))("the runs that 0.1's command kept to itself in %s get an owner", async (kind) => {
  const { names } = JSON.parse(readFileSync(join(versions, "0.1", `${kind}.json`), "utf8"));
  const { pending, failed } = names.runs;
  // As that command filed a run that had work, and one that had ended.
  const store = await copies[kind](
    join(versions, "0.1"),
    `insert into fredica_documents values
       ('cli_run_owners', '${pending}', 1, '{"pid":7}'), ('cli_run_owners', '${failed}', 1, '{"pid":7}');
     update fredica_agenda set topic = 'command/' || topic where run_id = '${pending}';
     insert into fredica_agenda values ('${pending}', 'command/due', 0);`,
  );
  const db = await store.open(() => {});
  onTestFinished(() => db.close());
  const pidOf = async (id) => JSON.parse((await db.readDocument("cli_run_owners", id)).body).pid;
  expect([await pidOf(pending), await pidOf(failed)]).toEqual([7, null]);
  expect(await db.readAgenda("owned", 9)).toMatchObject([{ id: pending }]);
  expect(await db.readAgenda("task:LATER", 9)).toEqual([]);

  const { engine, calls, stop } = await startHost(store, { owner: pending });
  onTestFinished(stop);
  expect(await engine.runs.wait(pending)).toMatchObject({ status: "completed", output: names.word });
  expect(new Set(calls.map(({ run_id }) => run_id))).toEqual(new Set([pending]));
});
