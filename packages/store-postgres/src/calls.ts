import { createHash } from "node:crypto";
import type { Query } from "@fredica/store-sql";

/** A query with its arguments. One with a name is prepared once on each connection. */
export interface Call<Row = unknown> {
  readonly text: string;
  readonly name?: string;
  readonly values?: unknown[];
  readonly row?: Row;
}

type Prepared<Queries> = {
  [Name in keyof Queries]: Queries[Name] extends Query<infer Args, infer Row> ? (...args: Args) => Call<Row> : never;
};

type Answers<Calls> = { [At in keyof Calls]: NonNullable<Calls[At]> extends Call<infer Row> ? Row[] : never };
export type MaybeCalls = readonly (Call | undefined)[];

/** Runs calls in order, in one round trip if the connection can pipeline, and gives the rows of each. Undefined is skipped. */
export type Send = <const Calls extends MaybeCalls>(...calls: Calls) => Promise<Answers<Calls>>;

export const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 40);

export function prepare<Queries extends Record<string, { sql: string }>>(queries: Queries): Prepared<Queries> {
  const entries = Object.entries(queries).map(([key, { sql: text }]) => {
    // Stores on different schemas may share a pool.
    const name = `fredica_${digest(text)}`;
    return [key, (...values: unknown[]): Call => ({ name, text, values })];
  });
  return Object.fromEntries(entries);
}

export const COMMIT: Call = { text: "commit" };
export const ROLLBACK: Call = { text: "rollback" };
