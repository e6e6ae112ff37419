import { afterAll, beforeAll, inject } from "vitest";
import { startPostgres, startRedis } from "./index.js";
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
export const redisForTests = () => forTests(startRedis);
