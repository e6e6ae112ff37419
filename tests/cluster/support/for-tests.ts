import { afterAll, beforeAll, inject } from "vitest";
import { startPostgres, startRedis } from "./index.js";
import { startPgbouncer } from "./pgbouncer.js";
import { databaseAt } from "./postgres.js";

/** A server for the tests of this file or `describe`. Its members can be used once they have begun. */
function forTests(start) {
  const server = {};
  beforeAll(async () => void Object.assign(server, await start()));
  afterAll(() => server.stop?.());
  return server;
}

async function newSharedDatabase() {
  const response = await fetch(inject("newDatabaseAt"), { headers: { connection: "close" } });
  if (!response.ok) throw new Error(await response.text());
  return databaseAt(await response.text());
}

/** An empty database on the PostgreSQL that all test files share. */
export const postgresForTests = () => forTests(newSharedDatabase);
/** For tests that restart the server, cut its connections or read its log. */
export const ownPostgresForTests = () => forTests(startPostgres);
/** In front of a server that was declared before it. */
export const pgbouncerForTests = (server, mode?) => forTests(() => startPgbouncer(server.url, mode));
export const redisForTests = () => forTests(startRedis);
