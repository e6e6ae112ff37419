import { once } from "node:events";
import { createServer } from "node:http";
import { startPostgres } from "./postgres.js";

/**
 * Vitest's global set-up. Test files run in other processes, so they ask for their databases over loopback, and the
 * one PostgreSQL that they share starts when the first of them does.
 */
export default async function sharePostgres(project) {
  let starting: ReturnType<typeof startPostgres> | undefined;
  const path = `/${crypto.randomUUID()}`;
  const service = createServer(async (request, response) => {
    if (request.url !== path) return response.writeHead(404).end();
    try {
      starting ??= startPostgres({ fsync: "off", max_connections: 400 });
      response.end(await (await starting).newDatabase());
    } catch (error) {
      response.writeHead(500).end(error.message);
    }
  });
  await once(service.listen(0, "127.0.0.1"), "listening");
  project.provide("newDatabaseAt", `http://127.0.0.1:${service.address().port}${path}`);

  return async () => {
    service.close();
    service.closeAllConnections();
    await (await starting?.catch(() => {}))?.stop();
  };
}
