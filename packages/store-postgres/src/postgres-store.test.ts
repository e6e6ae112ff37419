import { inspect } from "node:util";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { ownPostgresForTests } from "../../../tests/cluster/support/for-tests";
import { countSockets, startRelay } from "../../../tests/cluster/support/relay";
import { freePort } from "../../../tests/cluster/support/server-process.js";
import { addition, document, event, events, newRun, range } from "../../testing/src/conformance/samples";
import { write } from "../../testing/src/conformance/writing";
import { PostgresStore } from "./index";

const server = ownPostgresForTests();
let schemas = 0;
const newSchema = () => `s${++schemas}`;

async function open(options = {}, onChange = () => {}) {
  const place = options.pool ? {} : { url: server.url };
  const db = await new PostgresStore({ ...place, schema: newSchema(), ...options }).open(onChange);
  onTestFinished(() => db.close());
  return db;
}

const isBefore15 = async () => Number(await server.psql("show server_version_num")) < 150_000;

function hostPool(options = {}) {
  const pool = new pg.Pool({ connectionString: server.url, max: 1, ...options });
  onTestFinished(() => pool.end());
  return pool;
}

test.each([
  [undefined, "give it options"],
  [{}, "needs a pool, or a url"],
  [{ url: "" }, "needs a pool, or a url"],
  [{ url: "mysql://me:hunter22@db/app" }, "needs a pool, or a url"],
  ...["/", "?", "#", "@x/", "/=="].map((sign) => [{ url: `postgres://me:12${sign}hunter22@db/app` }, "percent-encode"]),
  [{ connectionString: "postgres://db/app" }, 'no option "connectionString"'],
  [{ url: "postgres://db/app", pool: {} }, "not both"],
  [{ pool: "postgres://db/app" }, "pool must be"],
  [{ url: "postgres://db/app", schema: "é".repeat(32) }, "1 to 63 bytes"],
  [{ url: "postgres://db/app", listenUrl: "db" }, "listenUrl must be"],
  [{ url: "postgres://db/app", listenUrl: "postgres://me:1/hunter22@db/app" }, "percent-encode"],
  [{ url: "postgres://db/app", stallMs: "1; select" }, "stallMs"],
  [{ url: "postgres://db/app", maxConnections: 0 }, "maxConnections"],
])("bad options are refused: %j", (options, words) => {
  expect(() => new PostgresStore(options)).toThrow(words);
  expect(() => new PostgresStore(options)).not.toThrow("hunter22");
});

test.each([
  "postgres://me:a%2Fb@db/app",
  "postgres://me@corp:a@b=@db:5432/app",
  "postgres://db:5432/app?user=me@corp",
  "postgres://me@/app?host=/run/db",
])("%s is taken as a URL", (url) => {
  expect(() => new PostgresStore({ url })).not.toThrow();
});

test("a failure to open names its cause, and never the password", async () => {
  const changed = (fields) => Object.assign(new URL(server.url), fields).href;
  for (const [url, words] of [
    [changed({ password: "hunter22" }), "password authentication failed"],
    [changed({ pathname: "/nowhere" }), '"nowhere" does not exist'],
    [changed({ port: await freePort() }), "ECONNREFUSED"],
  ]) {
    const store = new PostgresStore({ url });
    const error = await store.open(() => {}).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "store_unavailable", message: expect.stringContaining(words) });
    expect(inspect([store, error], { depth: 5 })).not.toContain(new URL(url).password);
  }
});

test("a database that cannot hold every text, or is from a newer release, is refused untouched", async () => {
  const latin = await server.newDatabase("encoding 'LATIN1' template template0");
  await expect(open({ url: latin })).rejects.toMatchObject({ code: "store_incompatible" });
  expect(await server.psql("select count(*) from pg_tables where tablename like 'fredica%'", latin)).toBe("0");

  const schema = newSchema();
  await open({ schema });
  await server.psql(`insert into ${schema}.fredica_schema values (999)`);
  await expect(open({ schema })).rejects.toThrow(/newer release of Fredica \(schema 999/);
});

test("twelve engines migrate a new database together, once", async () => {
  const url = await server.newDatabase();
  await Promise.all(range(12).map(() => open({ url, schema: undefined })));
  expect(await server.psql("select count(*) = max(version) from public.fredica_schema", url)).toBe("t");
});

test("a role that may not make tables works on a database that is up to date", async () => {
  const schema = newSchema();
  await open({ schema });
  await server.psql(`create role plain login password 'plain'; grant usage on schema ${schema} to plain;
    grant select, insert, update, delete on all tables in schema ${schema} to plain;
    grant usage on all sequences in schema ${schema} to plain`);
  const db = await open({
    url: Object.assign(new URL(server.url), { username: "plain", password: "plain" }).href,
    schema,
  });
  expect(await write(db, newRun("r"))).toEqual([true]);
});

test("ids sort by their bytes in a database that sorts by a language's rules", async ({ skip }) => {
  skip(await isBefore15(), "ICU databases came with PostgreSQL 15");
  const url = await server.newDatabase("locale_provider icu icu_locale 'en-US' template template0");
  const db = await open({ url });
  const ids = ["B", "a", "a-c", "ab"];
  await write(
    db,
    ...ids.map((id) => ({ ...newRun(id, { agenda: [{ topic: "t", rank: 0 }] }), documents: [document(id)] })),
  );
  expect((await db.listDocuments("things", "", 9)).map(({ id }) => id)).toEqual(ids);
  expect((await db.readAgenda("t", 9)).map(({ id }) => id)).toEqual(ids);
});

test("the longest names that the engine can give a document fit, and stay apart", async () => {
  const db = await open();
  const noise = (seed, length) =>
    String.fromCodePoint(...range(length).map((n) => 0x10000 + ((n + seed) ** 3 % 0xfffff)));
  const stored = ["a", "b"].map((end) => document(noise(7, 256), 1, end, noise(500, 512) + end));
  expect(await write(db, { documents: stored })).toEqual([true]);
  for (const each of stored) expect(await db.listDocuments(each.collection, "", 9)).toEqual([each]);
});

test("any rank that SQLite takes is kept, and so is a version past 32 bits", async () => {
  const schema = newSchema();
  const db = await open({ schema });
  const ranks = [-1e300, 0.5, 1e21];
  await write(db, {
    ...newRun("r", { agenda: ranks.map((rank) => ({ topic: "t", rank })) }),
    documents: [document("d")],
  });
  expect((await db.readAgenda("t", 9)).map(({ rank }) => rank)).toEqual(ranks);
  await server.psql(`update ${schema}.fredica_documents set version = ${2 ** 31 - 1}`);
  expect(await write(db, { documents: [document("d", 2 ** 31)] })).toEqual([true]);
});

test.each([
  ["x86_64-pc-linux-gnu", true],
  ["aarch64-apple-darwin23.4.0", false],
  ["x86_64-windows", false],
])("tcp_user_timeout is set on a server built for %s: %s", async (platform, isSet) => {
  // This server stands in for the others, with a version() that comes before its own.
  const url = await server.newDatabase();
  await server.psql(
    `create function version() returns text as $$select 'PostgreSQL 17.2 on ${platform}'$$ language sql`,
    url,
  );
  const options = encodeURIComponent("-c search_path=public,pg_catalog -c log_statement=all");
  const schema = `on_${platform.replaceAll(/\W/g, "_")}`;
  await server.psql(`select log_start_${schema}`).catch(() => {});
  await write(await open({ url: `${url}?options=${options}`, schema }), newRun("logged"));
  const log = () => server.log().split(`log_start_${schema}`).at(-1);
  await expect.poll(log).toContain("logged");
  expect(log().includes("tcp_user_timeout")).toBe(isSet);
});

test("a read that the server refuses fails no other", async () => {
  const db = await open();
  const reads = await Promise.allSettled([db.readRun("a"), db.readRun("\0"), db.readAgenda("t", 1)]);
  expect(reads.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
});

test("a host's pool of one is enough, and is left open and as it was", async () => {
  const pool = hostPool();
  const settings = async () => (await pool.query("select name, setting from pg_settings order by name")).rows;
  const before = await settings();
  const [first, second] = [await open({ pool }), await open({ pool })];
  await write(first, newRun("r"));
  expect(await second.readRun("r")).toBeUndefined();
  await first.close();
  expect(await settings()).toEqual(before);
});

test("a transaction has as many statements for 300 runs as for one", async () => {
  const pool = hostPool();
  let statements = 0;
  pool.on("connect", (client) => client.connection.on("readyForQuery", () => statements++));
  const db = await open({ pool });
  const cost = async (ids) => {
    const before = statements;
    const agenda = [{ topic: "t", rank: 0 }];
    await write(db, ...ids.map((id) => ({ ...newRun(id, { agenda }), documents: [document(id)] })));
    const known = ids.map((id) => ({ id, seq: 1 }));
    await db.transact(known, () => ids.map((id) => addition(id, 1, { agenda: [] })));
    return statements - before;
  };
  expect(await cost(range(300).map(String))).toBe(await cost(["one"]));
});

test("plans that were made for empty tables still read by index when the tables have grown", async ({ skip }) => {
  skip(await isBefore15(), "flushing statistics came with PostgreSQL 15");
  const pool = hostPool();
  const schema = newSchema();
  const db = await open({ pool, schema });
  const agenda = [{ topic: "t", rank: 0 }];
  const work = async (id) => {
    await write(db, { ...newRun(id, { agenda }), documents: [document(id)] });
    await db.transact([{ id, seq: 0 }], () => [addition(id, 1, { agenda: [] })]);
    await Promise.all([db.readRun(id), db.readRunHeads([id]), db.readAgenda("t", 2), db.listRuns({ limit: 2 })]);
    await write(db, { deleteRun: id, documents: [{ ...document(id, 2), body: null }] });
  };
  const rowsRead = async () => {
    await pool.query("select pg_stat_force_next_flush()");
    const { rows } = await pool.query(
      `select (select sum(seq_tup_read) from pg_stat_user_tables where schemaname = $1)
        + (select sum(idx_tup_read) from pg_stat_user_indexes where schemaname = $1) as count`,
      [schema],
    );
    return Number(rows[0].count);
  };
  await write(db, { ...newRun("first", { agenda }), documents: [document("first")] });
  await server.psql("vacuum analyze");
  for (const round of range(8)) await work(`early${round}`);
  const many = range(5000).map((n) => `r${n}`);
  await write(db, ...many.map((id) => ({ ...newRun(id, { agenda }), documents: [document(id)] })));
  await work("clears the dead rows");
  const before = await rowsRead();
  await work("late");
  expect((await rowsRead()) - before).toBeLessThan(200);
});

test("a run may be made, added to, deleted and made again in one transaction", async () => {
  const db = await open();
  const writes = [newRun("r"), addition("r", 1), { deleteRun: "r" }, newRun("r", { events: events(3) })];
  expect(await write(db, ...writes)).toEqual([true, true, true, true]);
  expect((await db.readRun("r"))?.events).toEqual(events(3));
});

test("more text than one statement takes is stored whole", async () => {
  const db = await open();
  const output = '"\\'.repeat(2 ** 10).padEnd(2 ** 24, "x");
  await write(db, newRun("r", { events: range(4, 1).map((seq) => event(seq, { output })) }));
  expect((await db.readRun("r"))?.events.map((it) => it.output === output)).toEqual([true, true, true, true]);
});

test("documents, new runs and deletions that are named in opposite orders never deadlock", async () => {
  const schema = newSchema();
  const rivals = [await open({ schema }), await open({ schema })];
  for (const round of range(10)) {
    const ids = range(200).map((n) => `${round}-${n}`);
    const race = (writeOf) =>
      Promise.all(rivals.map((db, who) => write(db, ...(who ? ids : ids.toReversed()).map(writeOf))));
    expect((await race((id) => ({ documents: [document(id)] }))).flat().filter(Boolean)).toHaveLength(200);
    expect((await race((id) => newRun(id))).flat().filter(Boolean)).toHaveLength(200);
    await race((id) => ({ deleteRun: id }));
  }
});

test("a burst of commits is announced a few times, and only within its schema", async () => {
  const schema = newSchema();
  const heard = { same: 0, other: 0 };
  const db = await open({ schema });
  await open({ schema }, () => heard.same++);
  await open({}, () => heard.other++);
  const startedAt = performance.now();
  await Promise.all(range(300).map((n) => write(db, newRun(`r${n}`))));
  await expect.poll(() => heard.same).toBeGreaterThan(0);
  const ms = performance.now() - startedAt;
  expect(heard.same).toBeLessThanOrEqual(2 + ms / 9);
  expect(heard.other).toBeLessThanOrEqual(0.5 + ms / 2000);
});

test("messages of any size reach the others whole and in order, and a flood is dropped", async () => {
  const schema = newSchema();
  const [sender, other] = [await open({ schema }), await open({ schema })];
  const heard = { sender: [], other: [] };
  sender.onBroadcast((message) => heard.sender.push(message));
  other.onBroadcast((message) => heard.other.push(message));
  const messages = ["", "same", "same", "a b\n'", "🌍é".repeat(30_000), "x".repeat(30_000), "last"];
  for (const message of messages.toSpliced(3, 0, "y".repeat(2_000_000))) sender.broadcast(message);
  await expect.poll(() => heard.other.at(-1), { timeout: 30_000 }).toBe("last");
  expect(heard).toEqual({ sender: [], other: messages });
});

test("after the server restarts, calls work again and changes are heard", async () => {
  const schema = newSchema();
  let heard = 0;
  const listener = await open({ pool: hostPool(), schema }, () => heard++);
  const db = await open({ schema });
  await write(db, newRun("before"));
  await server.restart(() => expect(write(db, newRun("during"))).rejects.toThrow());
  const listeners = "select count(*) from pg_stat_activity where query ~ '^(listen |select pg_notify)'";
  await expect.poll(() => server.psql(listeners), { timeout: 30_000 }).toBe("2");
  heard = 0;
  expect(await write(db, newRun("after"))).toEqual([true]);
  await expect.poll(() => heard, { timeout: 30_000 }).toBeGreaterThan(0);
  expect((await listener.listRuns({ limit: 9 })).items.map(({ id }) => id)).toEqual(["after", "before"]);
});

test("what was acknowledged outlives a crash of a server that does not wait for its disk", async () => {
  const url = await server.newDatabase();
  await server.psql(`alter database ${new URL(url).pathname.slice(1)} set synchronous_commit = off`);
  const db = await open({ url });
  for (const id of range(3).map(String)) {
    await expect.poll(() => write(db, newRun(id)), { timeout: 30_000 }).toEqual([true]);
    await server.restart();
  }
  await expect.poll(async () => (await db.listRuns({ limit: 9 })).items, { timeout: 10_000 }).toHaveLength(3);
});

/** A connection that stops reading once it has sent the statement that `pattern` matches, as a frozen process does. */
async function freezingAt(pattern, schema) {
  const pool = hostPool();
  const frozen = new Promise((resolve) =>
    pool.on("connect", (client) => {
      const query = client.query.bind(client);
      client.query = (call) => {
        if (pattern.test(call.text)) resolve(client.connection.stream.pause());
        return query(call);
      };
    }),
  );
  return { frozen, db: await open({ pool, schema, stallMs: 300 }) };
}

test.each(
  [
    ["between statements", "small"],
    ["in the middle of a large answer", "x".repeat(2 ** 24)],
  ].slice(0, process.platform === "linux" ? 2 : 1),
)("a process that freezes %s loses its locks", async (_, output) => {
  const schema = newSchema();
  const other = await open({ schema });
  await write(other, newRun("r", { events: [event(1), event(2, { output })] }));
  const { db, frozen } = await freezingAt(/as known/, schema);
  const stuck = db.transact([{ id: "r", seq: 1 }], () => [addition("r", 2, { progress: "frozen" })]);
  const socket = await frozen;
  expect(await other.transact([{ id: "r", seq: 2 }], () => [addition("r", 2)])).toEqual([true]);
  socket.resume();
  await expect(stuck).rejects.toThrow();
  expect((await db.readRunHeads(["r"]))[0]?.seq).toBe(3);
});

test("closing cuts off the calls that would wait for long", async () => {
  const schema = newSchema();
  const db = await new PostgresStore({ url: server.url, schema, maxConnections: 1 }).open(() => {});
  await write(db, newRun("r"));
  const holder = await hostPool().connect();
  await holder.query(`begin; select from ${schema}.fredica_runs for update`);
  const calls = Promise.allSettled([db.transact([{ id: "r", seq: 1 }], () => []), db.readRun("r")]);
  await db.close();
  expect((await calls).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  holder.release(true);
});

test("closing leaves no socket open when the server has gone silent", async () => {
  const relay = await startRelay(server.url);
  const before = countSockets();
  const db = await new PostgresStore({ url: relay.url, schema: newSchema() }).open(() => {});
  await Promise.all(range(4).map(() => db.listRuns({ limit: 1 })));
  relay.fallSilent();
  await db.close();
  await expect.poll(countSockets).toBeLessThanOrEqual(before);
});

test("a machine whose clock is a day ahead takes no lease for expired", async () => {
  const db = await open();
  const id = await db.acquireLease(600_000, "");
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 86_400_000 });
  onTestFinished(() => vi.useRealTimers());
  await db.revokeExpiredLeases();
  expect(await db.listLeases()).toEqual([{ id, body: "", expired: false }]);
});
