import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findPgbouncer } from "../../../scripts/setup/find-programs.mjs";
import { account } from "./postgres.js";
import { freePort, startServer } from "./server-process.js";

/**
 * A PgBouncer on a free loopback port, in front of a PostgreSQL that the test started. It has few connections and lends
 * them in turn, so whatever relies on keeping a session soon fails. Call `stop`.
 */
export async function startPgbouncer(serverUrl, mode = "transaction") {
  const program = findPgbouncer();
  if (!program) throw new Error("PgBouncer is not installed. `npm test` installs it.");
  const server = new URL(serverUrl);
  const owner = account();
  const folder = mkdtempSync(join(tmpdir(), "fredica-pgbouncer-"));
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const port = await freePort();
  const settings = `[databases]
* = host=${server.hostname} port=${server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = md5
auth_file = users
pool_mode = ${mode}
default_pool_size = ${mode === "transaction" ? 4 : 30}
server_round_robin = 1
server_login_retry = 0.2
`;
  writeFileSync(join(folder, "users"), `"${server.username}" "${server.password}"\n`, { mode: 0o644 });
  writeFileSync(join(folder, "pgbouncer.ini"), settings, { mode: 0o644 });
  const options = { ...owner, cwd: folder, ready: /process up/, lastSignal: "SIGKILL" };
  const pooler = await startServer(program, ["pgbouncer.ini"], options);
  return {
    url: Object.assign(server, { port }).href,
    log: pooler.log,
    async stop() {
      await pooler.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
