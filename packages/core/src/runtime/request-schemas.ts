import { operationSchemas } from "./operation-schemas";
import { writeOptionsSchema } from "./requests";
import { resumeSchema, startSchema } from "./runs/opening";
import { runQuerySchema } from "./runs/runs";
import { signalSchema } from "./runs/signal";

/** The zod schema of each call's request or options, for adapters that describe or check them. */
export const requestSchemas = {
  "runs.start": startSchema,
  "runs.resume": resumeSchema,
  "runs.signal": signalSchema,
  "runs.cancel": writeOptionsSchema,
  "runs.delete": writeOptionsSchema,
  "runs.list": runQuerySchema,
  ...operationSchemas,
};
