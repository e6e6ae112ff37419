import * as z from "zod";
import { modelRoutes } from "../routes/model-routes";
import type { RouteGroup } from "./route-group";

/** What the routes need of a `SavedModels`. It brings its schemas, so a host without models need not install their package. */
export interface ServedModels {
  readonly schemas: Readonly<Record<"savedModel" | "saveRequest" | "deleteRequest", z.ZodType>>;
  forTenant(id: string): object;
}

export function modelGroup(models: ServedModels): RouteGroup {
  const { savedModel, saveRequest, deleteRequest } = models.schemas;
  return {
    routes: modelRoutes,
    requests: { "models.save": saveRequest, "models.delete": deleteRequest },
    answers: { SavedModel: savedModel, DeletedModel: z.object({ id: z.string() }) },
    statuses: { model_address_refused: 403 },
    api: ({ tenantId }) => ({ models: tenantId === null ? models : models.forTenant(tenantId) }),
  };
}
