import { execFile, execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findPostgres } from "../../../scripts/setup/find-programs.mjs";
import { freePort, startServer } from "./server-process.js";

const run = promisify(execFile);

/** PostgreSQL and PgBouncer refuse to run as root. */
export function account() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export function databaseAt(url) {
  const env = { PATH: process.env.PATH, LC_ALL: "C" };
  const psql = async (statement, to = url) =>
    (await run(join(findPostgres(), "psql"), ["-XAtq", "-c", statement, to], { env })).stdout.trim();
  return {
    url,
    /** Runs a statement, and gives its rows as text. */
    psql,
    /** The URL of a new, empty database on the same server. `clauses` follow its name in CREATE DATABASE. */
    async newDatabase(clauses = "") {
      const name = `test_${randomBytes(8).toString("hex")}`;
      await psql(`create database ${name} ${clauses}`);
      return Object.assign(new URL(url), { pathname: name }).href;
    },
  };
}

/**
 * A new PostgreSQL on a free loopback port, with a password of its own. `settings` are those of postgresql.conf: by
 * default it does not wait for the disk, which only a power cut would show. Call `stop`, which also removes its files.
 */
export async function startPostgres(settings = { fsync: "off" }) {
  const programs = findPostgres();
  if (!programs) throw new Error("PostgreSQL is not installed. `npm test` installs it.");
  const owner = account();
  const folder = mkdtempSync(join(tmpdir(), "fredica-postgres-"));
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const password = randomBytes(12).toString("hex");
  writeFileSync(join(folder, "password"), password, { mode: 0o644 });
  const options = { ...owner, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: "C" } };
  const port = await freePort();
  const flags = Object.entries({ port, listen_addresses: "127.0.0.1", unix_socket_directories: "", ...settings });
  const launch = () =>
    startServer(join(programs, "postgres"), ["-D", "data", ...flags.map(([name, value]) => `--${name}=${value}`)], {
      ...options,
      ready: /ready to accept connections/,
      lastSignal: "SIGQUIT",
    });

  let server;
  try {
    const access = ["--username=fredica", "--pwfile=password", "--auth=md5"];
    await run(join(programs, "initdb"), ["-D", "data", "--encoding=UTF8", "--no-sync", ...access], options);
    server = await launch();
  } catch (error) {
    remove();
    throw error;
  }

  return {
    ...databaseAt(`postgres://fredica:${password}@127.0.0.1:${port}/postgres`),
    log: () => server.log(),
    /** Starts it again after `whileDown`. After SIGQUIT it must recover from its log, and SIGINT is a shutdown. */
    async restart(whileDown, signal = "SIGQUIT") {
      await server.stop(signal);
      await whileDown?.();
      server = await launch();
    },
    async stop() {
      await server.stop();
      remove();
    },
  };
}
