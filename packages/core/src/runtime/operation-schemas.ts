import { definitionRequestSchemas } from "./definitions/requests";
import { pruneSchema } from "./runs/prune";
import { scheduleRequestSchemas } from "./schedules/schedule";
import { secretRequestSchemas } from "./secrets/secrets";

export const operationSchemas = {
  ...definitionRequestSchemas,
  ...scheduleRequestSchemas,
  ...secretRequestSchemas,
  "runs.prune": pruneSchema,
};
