import { storeConformance } from "@fredica/testing";
import pg from "pg";
import { describe, onTestFinished, test } from "vitest";
import { pgbouncerForTests, postgresForTests } from "../../../tests/cluster/support/for-tests";
import { PostgresStore } from "./index";

const server = postgresForTests();
let schemas = 0;

describe("with its own pool", () => {
  for (const { name, run } of storeConformance(() => new PostgresStore({ url: server.url, schema: `s${++schemas}` })))
    test(name, run);
});

describe("through PgBouncer in transaction mode", () => {
  const pooler = pgbouncerForTests(server);
  for (const { name, run } of storeConformance(() => new PostgresStore({ url: pooler.url, schema: `s${++schemas}` })))
    test(name, run);
});

describe("with the host's pool of two, its own parsers and isolation level, and an awkward schema name", () => {
  function createStore() {
    const options = "-c default_transaction_isolation=serializable";
    const pool = new pg.Pool({
      connectionString: server.url,
      max: 2,
      options,
      types: { getTypeParser: () => () => "host" },
    });
    onTestFinished(() => pool.end());
    return new PostgresStore({ pool, schema: `It's "a.b" $1 ? 中${++schemas}` });
  }
  for (const { name, run } of storeConformance(createStore)) test(name, run);
});
