import { mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WorkflowEngine } from "@fredica/core";
import Database from "better-sqlite3";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { SqliteStore } from "./sqlite-store";

let folder: string;
let path: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "fredica-sqlite-"));
  path = join(folder, "fredica.db");
  return () => rmSync(folder, { recursive: true });
});

async function startEngine(options = {}, executors = []) {
  const engine = new WorkflowEngine({ store: new SqliteStore({ path, ...options }), executors });
  onTestFinished(() => engine.stop());
  await engine.start();
  return engine;
}

/** Another program's connection to the same file. */
function connect() {
  const db = new Database(path);
  onTestFinished(() => void db.close());
  return db;
}

const empty = { id: "w", name: "Empty", nodes: [] };

test.each([
  [undefined, 2],
  ["full", 2],
  ["normal", 1],
])("with synchronous %s it uses WAL at level %d, on a new file and on an old one", async (synchronous, level) => {
  const pragma = vi.spyOn(Database.prototype, "pragma");
  onTestFinished(() => pragma.mockRestore());
  for (const _ of ["new", "old"]) {
    const engine = await startEngine({ synchronous });
    const db = pragma.mock.contexts.at(-1);
    expect([db.pragma("journal_mode", { simple: true }), db.pragma("synchronous", { simple: true })]).toEqual([
      "wal",
      level,
    ]);
    await engine.stop();
  }
});

test("it makes its folder, and after a stop one file holds everything", async () => {
  path = join(folder, "新 folder", "100% a?b.db");
  const first = await startEngine();
  const created = await first.definitions.create(empty);
  await first.stop();
  renameSync(path, join(folder, "alone.db"));
  path = join(folder, "alone.db");
  expect(await (await startEngine()).definitions.get("w")).toEqual(created);
});

test("it shares a file with the host's own tables", async () => {
  const db = connect();
  db.exec("create table runs (name text); insert into runs values ('mine'); pragma user_version = 7");
  await (await startEngine()).definitions.create(empty);
  expect([db.prepare("select name from runs").pluck().all(), db.pragma("user_version", { simple: true })]).toEqual([
    ["mine"],
    7,
  ]);
});

test.each(["wal", "delete"])("a file from a newer release, in %s mode, is refused untouched", async (mode) => {
  await (await startEngine()).stop();
  const db = connect();
  db.exec(`insert into fredica_schema values (999); drop table fredica_leases; pragma journal_mode = ${mode}`);
  db.close();
  const before = readFileSync(path);
  await expect(startEngine()).rejects.toMatchObject({
    code: "store_incompatible",
    message: expect.stringMatching(/newer.*Upgrade/),
  });
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(folder)).toEqual(["fredica.db"]);
});

test("a file that is no database, and a folder, are refused by name", async () => {
  const notes = "Not a database.\n".repeat(100);
  writeFileSync(path, notes);
  await expect(startEngine()).rejects.toMatchObject({
    code: "store_unavailable",
    message: expect.stringContaining(path),
  });
  expect(readFileSync(path, "utf8")).toBe(notes);
  await expect(startEngine({ path: folder })).rejects.toMatchObject({
    code: "store_unavailable",
    message: expect.stringContaining(folder),
  });
});

test.each([[undefined], ["fredica.db"], [{ path: "" }], [{ path: "a.db", synchronous: "off" }]])(
  "the options %j are refused",
  (options) => {
    expect(() => new SqliteStore(options)).toThrow(expect.objectContaining({ code: "invalid_options" }));
  },
);

test("while another connection holds the write lock, reads and timers go on, and writes wait", async () => {
  const engine = await startEngine();
  await engine.definitions.create(empty);
  const db = connect();
  db.exec("begin immediate");
  let stored = 0;
  const writes = [
    engine.runs.start({ workflow_def_id: "w" }),
    engine.definitions.create({ ...empty, id: "x" }),
    startEngine(),
  ];
  const counted = Promise.all(writes.map((write) => write.then(() => stored++)));
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect([(await engine.runs.list()).items, stored]).toEqual([[], 0]);
  db.exec("commit");
  await counted;
  expect((await engine.runs.list()).items).toHaveLength(1);
});

test("one 5 MB result, then 50 small tasks: the 5 MB are written once", async () => {
  const megabytes = 5_000_000;
  const engine = await startEngine({ synchronous: "normal" }, [
    { type: "BIG", run: () => ({ name: "big", text: "x".repeat(megabytes) }) },
    { type: "SMALL", run: (payload) => payload },
  ]);
  const small = Array.from({ length: 50 }, (_, n) => ({
    id: `n${n + 1}`,
    type: "TASK",
    task_type: "SMALL",
    payload_tpl: "%context.n0.name%",
  }));
  const edges = small.map(({ id }, n) => ({ source_node_id: `n${n}`, target_node_id: id }));
  await engine.definitions.create({ ...empty, nodes: [{ id: "n0", type: "TASK", task_type: "BIG" }, ...small], edges });

  // An open reader keeps the log from being reused, so its size is all that was written.
  const reader = connect();
  reader.exec("begin; select count(*) from fredica_schema");
  const run = await engine.runs.wait((await engine.runs.start({ workflow_def_id: "w" })).id);
  expect([run.context.n0.text.length, run.context.n50]).toEqual([megabytes, "big"]);
  const written = statSync(`${path}-wal`).size;
  expect(written).toBeGreaterThan(megabytes);
  expect(written).toBeLessThan(1.5 * megabytes);
});

test("the events of a transaction that failed half way are not stored with the next", async () => {
  const db = await new SqliteStore({ path }).open(() => {});
  onTestFinished(() => db.close());
  const event = { seq: 1, type: "run.started", at: 1, node: null, detail: null, input: null, output: null };
  const run = (id, header) => {
    const origin = { tenant_id: null, workflow_def_id: "w", material_id: null, header };
    return { run: { id, origin, events: [{ ...event, node: id }], status: "pending", progress: "p" } };
  };
  await expect(db.transact([], () => [run("lost", "{}"), run("bad", null)])).rejects.toThrow("NOT NULL");
  await db.transact([], () => [run("kept", "{}")]);
  expect((await db.readRun("kept")).events).toEqual([{ ...event, node: "kept" }]);
});
