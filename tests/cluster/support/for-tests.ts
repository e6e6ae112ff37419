import { afterAll, beforeAll } from "vitest";
import { startPostgres, startRedis } from "./index.js";

/** A server for the tests of this file or `describe`. Its members can be used once they have begun. */
function forTests(start) {
  const server = {};
  beforeAll(async () => void Object.assign(server, await start()));
  afterAll(() => server.stop?.());
  return server;
}

export const postgresForTests = (settings?) => forTests(() => startPostgres(settings));
export const redisForTests = () => forTests(startRedis);
