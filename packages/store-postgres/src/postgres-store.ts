import { FredicaError, type Store, type StoreConnection } from "@fredica/core";
import { messageOf } from "@fredica/core/internal";
import { ChangeFeed } from "./change-feed";
import { PostgresConnection } from "./connection";
import { Database } from "./database";
import { postgresDialect } from "./dialect";
import { findChannel, migrate } from "./migrate";
import { type PostgresStoreOptions, refuse, type Settings, settle } from "./options";
import { hearsWhileIdle } from "./pooler";
import { buildQueries } from "./queries";

/** Keeps state in PostgreSQL 13 or later, for engines on any number of machines. */
export class PostgresStore implements Store {
  // Truly private, so that logging the store shows no password.
  readonly #settings: Settings;

  constructor(options: PostgresStoreOptions) {
    this.#settings = settle(options);
  }

  async open(onChange: () => void): Promise<StoreConnection> {
    const { schema, listenUrl } = this.#settings;
    const dialect = postgresDialect(schema);
    const database = new Database(this.#settings);
    try {
      const { isDirect } = await database.meetServer();
      if (listenUrl && !(await hearsWhileIdle(database))) {
        refuse("listenUrl must lead to the same database, and not through a pooler in transaction mode.");
      }
      await migrate(database, dialect, schema);
      const feed = new ChangeFeed(database, await findChannel(database, schema), onChange);
      await feed.start({ mayBePooled: !isDirect && !listenUrl });
      return new PostgresConnection(database, feed, dialect, buildQueries(dialect, schema));
    } catch (cause) {
      await database.close();
      if (cause instanceof FredicaError) throw cause;
      throw new FredicaError(
        "store_unavailable",
        `Cannot open the PostgreSQL database: ${messageOf(cause)}`,
        {},
        { cause },
      );
    }
  }
}
