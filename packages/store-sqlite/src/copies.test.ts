import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WorkflowEngine } from "@fredica/core";
import Database from "better-sqlite3";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { document } from "../../testing/src/conformance/samples";
import { write } from "../../testing/src/conformance/writing";
import { SqliteStore } from "./sqlite-store";

let folder: string;
let path: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "fredica-copies-"));
  path = join(folder, "fredica.db");
  return () => rmSync(folder, { recursive: true });
});

async function open(at = path) {
  const db = await new SqliteStore({ path: at }).open(() => {});
  onTestFinished(() => db.close());
  return db;
}

const add = (db, id) => write(db, { documents: [document(id)] });
const idsIn = async (db) => (await db.listDocuments("things", "", 10_000)).map(({ id }) => id);

function copyFiles(endings = ["", "-wal", "-shm"]) {
  for (const ending of endings) copyFileSync(path + ending, join(folder, `copy.db${ending}`));
  // As long as the copy of any real database takes.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

/** Another process opens the file as any SQLite tool would, gives the ids that it sees, and ends with `end`. */
function visit(statement = "", end = "db.close()") {
  const program = `const db = new (require("better-sqlite3"))(process.argv[1]); db.exec(process.argv[2]);
    require("fs").writeSync(1, db.prepare("select id from fredica_documents order by id").pluck().all().join()); ${end}`;
  try {
    return execFileSync(process.execPath, ["-e", program, path, statement], {
      cwd: import.meta.dirname,
      encoding: "utf8",
    });
  } catch (error) {
    if (error.signal !== "SIGKILL") throw error;
    return error.stdout;
  }
}

const addTheirs = "insert into fredica_documents values ('things', 'theirs', 1, '')";

function pretendToBeOn(platform) {
  const real = Object.getOwnPropertyDescriptor(process, "platform");
  Object.defineProperty(process, "platform", { value: platform });
  return () => Object.defineProperty(process, "platform", real);
}

// The second does without Linux's list of locks.
describe.each([process.platform, "darwin"])("on %s, after the host copies its own files", (platform) => {
  beforeEach(() => pretendToBeOn(platform));

  test.each([[["", "-wal", "-shm"]], [[""]], [["-shm"]]])(
    "%j, other programs see every later write",
    async (endings) => {
      const both = [await open(), await open()];
      await add(both[0], "a");
      copyFiles(endings);
      expect(visit()).toBe("a");
      await add(both[0], "b");
      await add(both[1], "c");
      expect(visit()).toBe("a,b,c");
    },
  );

  test("what another program wrote is kept, though it was killed", async () => {
    const db = await open();
    await add(db, "a");
    copyFiles();
    visit();
    visit(addTheirs, "process.kill(process.pid, 'SIGKILL')");
    expect(await idsIn(db)).toEqual(["a", "theirs"]);
    await add(db, "b");
    expect(visit()).toBe("a,b,theirs");
  });

  test("a write during which the log is deleted is not acknowledged, and the next one works", async () => {
    const db = await open();
    await add(db, "a");
    const writing = db.transact([], () => {
      copyFiles();
      visit();
      return [{ documents: [document("lost")] }];
    });
    await expect(writing).rejects.toThrow(/lost its locks/);
    await add(db, "b");
    expect(visit()).toBe("a,b");
  });

  test("nothing is written while the host's own connection keeps a deleted log", async () => {
    const db = await open();
    const own = new Database(path, { readonly: true });
    own.pragma("schema_version");
    copyFiles();
    await add(db, "a");
    visit();
    await expect(add(db, "b")).rejects.toThrow("other connections");
    own.close();
    await add(db, "c");
    expect(visit()).toBe("a,c");
  });
});

test.runIf(process.platform === "linux")("the locks are taken again before another program can come", async () => {
  const both = [await open(), await open()];
  copyFiles();
  await add(both[0], "a");
  visit();
  expect(existsSync(`${path}-wal`)).toBe(true);
});

test.runIf(process.platform === "linux")("so they are if a copy ends just as the file is opened", async () => {
  await (await open()).close();
  const { pragma } = Database.prototype;
  const spy = vi.spyOn(Database.prototype, "pragma").mockImplementation(function (text, options) {
    if (text === "database_list") {
      spy.mockRestore();
      copyFiles();
    }
    return pragma.call(this, text, options);
  });
  await open();
  visit();
  expect(existsSync(`${path}-wal`)).toBe(true);
});

test("a second writer waits for one that has lost its lock in the middle of a transaction", async () => {
  const db = await open();
  visit(addTheirs);
  const built = new URL("../dist/index.js", import.meta.url).href;
  // It has seen another's commit, as it would have on any database that is shared.
  const rival = `const store = new (await import("${built}")).SqliteStore({ path: process.argv[1] });
    const db = await store.open(() => {});
    const add = () => db.transact([], () => [{ documents: [{ collection: "things", id: "rival", version: 1, body: "" }] }]);
    const fs = await import("node:fs");
    console.log("open");
    while (!fs.existsSync(process.argv[1] + ".go"));
    const adding = add();
    fs.writeFileSync(process.argv[1] + ".tried", "");
    await adding;
    await db.close();`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", rival, path], { stdio: [0, "pipe", 2] });
  onTestFinished(() => void child.kill());
  const exited = once(child, "exit");
  await once(child.stdout, "data");
  await add(db, "a");
  const writing = db.transact([], () => {
    copyFiles();
    writeFileSync(`${path}.go`, "");
    for (const deadline = Date.now() + 30_000; !existsSync(`${path}.tried`) && Date.now() < deadline; );
    return [{ documents: [document("b")] }];
  });
  await expect(writing).rejects.toThrow(/lost its locks/);
  expect(await exited).toEqual([0, null]);
  expect(visit()).toBe("a,b,rival,theirs");
});

test("the mark of a writer that was killed holds the others up for a moment only", async () => {
  const [db, other] = [await open(), await open()];
  await add(other, "a");
  writeFileSync(`${path}-writer`, "left over");
  await add(db, "b");
  expect(visit()).toBe("a,b");
});

test("the last store to close empties the log, and none deletes it", async () => {
  const [first, last] = [await open(), await open()];
  const { size } = statSync(`${path}-wal`);
  await first.close();
  expect(statSync(`${path}-wal`).size).toBe(size);
  copyFiles();
  await last.close();
  expect(statSync(`${path}-wal`).size).toBe(0);
});

describe("backup", () => {
  test("of a database that is written to all the while has all that was acknowledged before it", async () => {
    const db = await open();
    await write(db, { documents: [document("big", 1, "x".repeat(8_000_000))] });
    let [written, isDone] = [0, false];
    const backingUp = new SqliteStore({ path }).backup(join(folder, "new/copy.db")).finally(() => (isDone = true));
    while (!isDone) {
      await add(db, `n${written++}`);
      await new Promise(setImmediate);
    }
    await backingUp;
    expect(written).toBeGreaterThan(10);
    expect(readdirSync(join(folder, "new"))).toEqual(["copy.db"]);
    expect(statSync(join(folder, "new/copy.db")).mode & 0o777).toBe(0o600);
    expect(await idsIn(await open(join(folder, "new/copy.db")))).toEqual(["big"]);
    expect(visit().split(",")).toHaveLength(written + 1);
  });

  test("is restored with its results, and its waiting run goes on from where it was", async () => {
    const calls = [];
    const start = async (store) => {
      const engine = new WorkflowEngine({
        store,
        executors: [{ type: "T", run: (_, { nodeId }) => calls.push(nodeId) }],
      });
      onTestFinished(() => engine.stop());
      await engine.start();
      return engine;
    };
    const store = new SqliteStore({ path });
    const live = await start(store);
    const task = (id) => ({ id, type: "TASK", task_type: "T" });
    const edges = [
      { source_node_id: "first", target_node_id: "ask" },
      { source_node_id: "ask", target_node_id: "last" },
    ];
    const nodes = [task("first"), { id: "ask", type: "WAIT", signal_schema: {} }, task("last")];
    await live.definitions.create({ id: "w", name: "W", nodes, edges });
    const { id } = await live.runs.start({ workflow_def_id: "w" });
    for await (const { type } of live.runs.events(id)) if (type === "node.waiting") break;
    await store.backup(join(folder, "copy.db"));
    await live.runs.cancel(id);

    const { runs } = await start(new SqliteStore({ path: join(folder, "copy.db") }));
    await runs.signal({ run_id: id, node_id: "ask", value: true });
    expect(await runs.wait(id)).toMatchObject({ status: "completed", context: { first: 1, last: 2 } });
    expect(calls).toEqual(["first", "last"]);
  });

  test("replaces no file, and is not put beside another database's log", async () => {
    await open();
    writeFileSync(join(folder, "notes"), "mine");
    writeFileSync(join(folder, "old.db-wal"), "a log");
    for (const target of [path, folder, join(folder, "notes"), join(folder, "old.db"), "", undefined]) {
      await expect(new SqliteStore({ path }).backup(target)).rejects.toMatchObject({ code: "invalid_options" });
    }
    expect(readFileSync(join(folder, "notes"), "utf8")).toBe("mine");
  });

  test("of a file that is missing, or is not Fredica's, fails by name and makes nothing", async () => {
    const failure = { code: "store_unavailable", message: expect.stringContaining(path) };
    const backup = () => new SqliteStore({ path }).backup(join(folder, "copy.db"));
    await expect(backup()).rejects.toMatchObject(failure);
    expect(readdirSync(folder)).toEqual([]);
    writeFileSync(path, "");
    await expect(backup()).rejects.toMatchObject(failure);
    expect(readdirSync(folder)).toEqual(["fredica.db"]);
  });
});

test.runIf(process.platform === "linux")(
  "a copy does not crash the host while a newcomer rebuilds the log's index",
  async () => {
    const db = await open();
    await add(db, "before");
    copyFiles();
    // The first thing that SQLite does in a process that believes itself alone.
    execFileSync("truncate", ["--size=0", `${path}-shm`]);
    await add(db, "later");
    expect(visit()).toBe("before,later");
  },
);
