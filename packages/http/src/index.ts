export type { Action, Route, RouteTable } from "./routes/route";
export type { Authorize, Subject, Verdict } from "./server/authorize";
export { createHandler, type Handler } from "./server/handler";
export type { HandlerOptions } from "./server/handler-options";
export { type NodeListener, nodeRequestOf, toNodeListener } from "./server/node-listener";
export type { RouteGroup } from "./server/route-group";
