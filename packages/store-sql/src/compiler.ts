import { type DatabaseIntrospector, type DialectAdapter, DummyDriver, Kysely, type QueryCompiler } from "kysely";
import type { Tables } from "./tables";

/** A Kysely that is connected to nothing. */
export function createCompiler(adapter: DialectAdapter, compiler: QueryCompiler): Kysely<Tables> {
  return new Kysely<Tables>({
    dialect: {
      createAdapter: () => adapter,
      createDriver: () => new DummyDriver(),
      createIntrospector: () => ({}) as DatabaseIntrospector,
      createQueryCompiler: () => compiler,
    },
  });
}
