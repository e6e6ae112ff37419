import { requestSchemas } from "@fredica/core";
import { definitionSchema } from "@fredica/core/internal";
import * as z from "zod";
import { engineRoutes } from "../routes/engine-routes";
import { engineAnswers } from "./answers";
import type { RouteGroup } from "./route-group";

const changes = Object.fromEntries(
  Object.entries(definitionSchema.shape).map(([name, field]) => [name, field.nullish()]),
);

export const engineGroup: RouteGroup = {
  routes: engineRoutes,
  requests: {
    ...requestSchemas,
    // The engine checks a workflow's own fields apart from these calls' options.
    "definitions.create": requestSchemas["definitions.create"].extend(definitionSchema.shape),
    "definitions.update": z.looseObject({ ...changes, ...requestSchemas["definitions.update"].shape }),
    "definitions.validate": definitionSchema,
    "runs.wait": z.strictObject({ until: z.enum(["ended", "waiting"]).optional() }),
    "runs.events": z.strictObject({ after: z.int().nonnegative().optional() }),
  },
  answers: engineAnswers,
  api: (engine) => engine,
};
