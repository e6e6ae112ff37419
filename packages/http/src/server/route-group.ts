import type { EngineApi } from "@fredica/core";
import type * as z from "zod";
import type { RouteTable } from "../routes/route";

/** A table of routes, with what the server needs to serve and describe them. */
export interface RouteGroup {
  readonly routes: RouteTable;
  /**
   * By call, the schema of its fields. Those in the route's `args` may be left out if they are strings. It types the
   * query and describes the request; checking the request is left to the method.
   */
  readonly requests: Readonly<Record<string, z.ZodType>>;
  /** By the names that routes give as their `answer`. The engine's own may be named too. */
  readonly answers: Readonly<Record<string, z.ZodType>>;
  /** The statuses of its error codes, where that is not 404 for `*_not_found`, 409 for `*_conflict` and `*_exists`, or else 400. */
  readonly statuses?: Readonly<Record<string, number>>;
  /** The object that the calls start from. `engine` is confined to the request's tenant, as the object must be. */
  api(engine: EngineApi): object;
}
