import { randomBytes } from "node:crypto";
import { FredicaError } from "@fredica/core";
import { isCurrentSchema, migrationsFrom, type SqlDialect } from "@fredica/store-sql";
import pg from "pg";
import { type Call, COMMIT, type Send } from "./calls";
import type { Database } from "./database";

interface Found {
  encoding: string;
  schemas: number;
  tables: number;
}

/** A database that is up to date is only read, so the engine's role needs no right to make tables. */
export function migrate(database: Database, dialect: SqlDialect, schema: string): Promise<void> {
  const quoted = pg.escapeIdentifier(schema);
  const inspect = async (send: Send): Promise<Found & { version: number; isCurrent: boolean }> => {
    const text = `select current_setting('server_encoding') as encoding,
      (select count(*) from pg_namespace where nspname = $1) as schemas,
      (select count(*) from pg_tables where schemaname = $1 and tablename = 'fredica_schema') as tables`;
    const found = (await send({ text, values: [schema] }))[0][0] as Found;
    const newest: Call<{ version: number }> = { text: `select max(version) as version from ${quoted}.fredica_schema` };
    const version = (await send(found.tables > 0 ? newest : undefined))[0][0]?.version ?? 0;
    const isCurrent = isCurrentSchema(version, `The schema ${quoted}`, "@fredica/store-postgres");
    return { ...found, version, isCurrent };
  };

  return database.session(async (send) => {
    const { encoding, isCurrent } = await inspect(send);
    if (encoding !== "UTF8" && encoding !== "SQL_ASCII") {
      const message = `The database's encoding is ${encoding}, which cannot hold every text. Use one made with ENCODING 'UTF8'.`;
      throw new FredicaError("store_incompatible", message, { encoding });
    }
    if (isCurrent) return;
    // Engines that start together take turns, and those after the first find nothing to do.
    await send(database.beginWrite, {
      text: "select pg_advisory_xact_lock(hashtext('fredica'), hashtext($1))",
      values: [schema],
    });
    const { schemas, version } = await inspect(send);
    await send(
      schemas === 0 ? { text: `create schema ${quoted}` } : undefined,
      ...migrationsFrom(version, dialect).map(({ sql, parameters }) => ({ text: sql, values: [...parameters] })),
      COMMIT,
    );
  });
}

/** Any role may listen on any channel, so its name is random, and known only to those that can read the tables. */
export async function findChannel(database: Database, schema: string): Promise<string> {
  const documents = `${pg.escapeIdentifier(schema)}.fredica_documents`;
  const read: Call<{ body: string }> = {
    text: `select body from ${documents} where collection = 'postgres' and id = 'channel'`,
  };
  const make: Call = {
    text: `insert into ${documents} (collection, id, version, body) values ('postgres', 'channel', 1, $1) on conflict do nothing`,
    values: [`fredica_${randomBytes(16).toString("hex")}`],
  };
  const [, , [found]] = await database.session((send) => send(database.beginWrite, make, read, COMMIT));
  return found?.body as string;
}
