import type { ColumnDefinitionBuilder, Expression, Kysely, RawBuilder } from "kysely";
import type { Tables } from "./tables";

/** All that the shared schema and queries need to know of a database. */
export interface SqlDialect {
  /** Only writes the SQL. Kysely's driver would cost several times the statement itself, so each store runs it. */
  readonly db: Kysely<Tables>;
  /** The type of a 64-bit primary key. */
  readonly keyType: "integer" | "bigint";
  /** The type of text that sorts by its UTF-8 bytes. */
  readonly nameType: "text" | Expression<unknown>;
  /** Lets the database number a primary key. Unless `isNeverReused`, a deleted row's number may come again. */
  numbered(column: ColumnDefinitionBuilder, isNeverReused: boolean): ColumnDefinitionBuilder;
  /** What must follow the columns of an index on runs for equal rows to be in the order of their keys. */
  readonly runIndexEnd: readonly "key"[];
  /** Follows CREATE TABLE for the agenda, whose rows are small and short-lived. */
  readonly agendaOptions: Expression<unknown>;
  /** Turns the time that the store passes for a lease into Unix milliseconds. */
  leaseTime(given: RawBuilder<number>): RawBuilder<number>;
}
