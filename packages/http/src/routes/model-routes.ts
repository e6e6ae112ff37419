import type { RouteTable } from "./route";

export const modelRoutes = {
  "models.list": {
    name: "LlmModelListRoute",
    method: "GET",
    action: "admin",
    summary: "List the saved models, without their keys",
    answer: "Page<SavedModel>",
  },
  "models.save": {
    name: "LlmModelSaveRoute",
    method: "POST",
    action: "admin",
    summary: "Save a model",
    answer: "SavedModel",
  },
  "models.delete": {
    name: "LlmModelDeleteRoute",
    method: "POST",
    action: "admin",
    summary: "Delete a saved model and its key",
    args: ["id"],
    answer: "DeletedModel",
  },
} as const satisfies RouteTable;
