import type { EngineApi } from "@fredica/core";
import type { ModelsApi } from "@fredica/executors-llm";
import { engineRoutes } from "../routes/engine-routes";
import { modelRoutes } from "../routes/model-routes";
import { createRemote, type Remote } from "./remote";
import type { ClientOptions } from "./transport";

export { FredicaError } from "@fredica/core/model";
export type { Action, Route, RouteTable } from "../routes/route";
export { type ClientOptions, createRemote, type Remote };

const routes = { ...engineRoutes, ...modelRoutes };

interface Api extends EngineApi {
  models: ModelsApi;
}

/** The engine's own methods, over HTTP. They throw `FredicaError`. */
export type FredicaClient = Remote<Api, keyof typeof routes>;

export function createClient(options: ClientOptions): FredicaClient {
  return createRemote<Api, typeof routes>(routes, options);
}
