import type { EngineApi, Run, Runs, StartRunRequest } from "@fredica/core";
import type { ModelsApi } from "@fredica/executors-llm";
import type { NetworksApi } from "@fredica/network";
import { engineRoutes } from "../routes/engine-routes";
import { modelRoutes } from "../routes/model-routes";
import { networkRoutes } from "../routes/network-routes";
import { createRemote, type Remote } from "./remote";
import type { ClientOptions } from "./transport";

export { FredicaError } from "@fredica/core/model";
export type { Action, Route, RouteTable } from "../routes/route";
export { type ClientOptions, createRemote, type Remote };

const routes = { ...engineRoutes, ...modelRoutes, ...networkRoutes };

interface Api extends Omit<EngineApi, "runs"> {
  // The engine's second argument is for plugins, and does not travel.
  runs: Omit<Runs, "start"> & { start(request: StartRunRequest): Promise<Run> };
  models: ModelsApi;
  networks: NetworksApi;
}

/** The engine's own methods, over HTTP. They throw `FredicaError`. */
export type FredicaClient = Remote<Api, keyof typeof routes>;

export function createClient(options: ClientOptions): FredicaClient {
  return createRemote<Api, typeof routes>(routes, options);
}
