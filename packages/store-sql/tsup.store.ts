import type { Options } from "tsup";
import { library } from "../../tsup.base";

/** How a SQL store is built, from its own folder. */
export const sqlStore: Options = {
  ...library,
  // Importing Kysely's 250 files takes longer than all the rest of the engine, so it is bundled.
  noExternal: ["kysely", "@fredica/store-sql"],
};
