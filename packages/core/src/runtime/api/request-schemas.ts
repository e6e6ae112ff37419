import { writeOptionsSchema } from "../records/request-checks";
import { resumeSchema, runQuerySchema, startSchema } from "../services/runs/requests";
import { scheduleRequestSchemas } from "../services/schedules/schedule";
import { definitionRequestSchemas } from "./definitions/requests";
import { pruneSchema } from "./runs/prune";
import { searchSchema } from "./runs/search";
import { signalSchema } from "./runs/signal";
import { secretRequestSchemas } from "./secrets";

/** The zod schema of each call's request or options, for adapters that describe or check them. */
export const requestSchemas = {
  "runs.start": startSchema,
  "runs.resume": resumeSchema,
  "runs.signal": signalSchema,
  "runs.cancel": writeOptionsSchema,
  "runs.delete": writeOptionsSchema,
  "runs.list": runQuerySchema,
  "runs.search": searchSchema,
  "runs.prune": pruneSchema,
  ...definitionRequestSchemas,
  ...scheduleRequestSchemas,
  ...secretRequestSchemas,
};
