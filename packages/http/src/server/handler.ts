import { type EngineApi, FredicaError, type JsonObject, type WorkflowEngine } from "@fredica/core";
import { SavedModels } from "@fredica/executors-llm";
import type { Networks } from "@fredica/network";
import { Hono } from "hono";
import * as z from "zod";
import { type Authorize, Gatekeeper, type Subject } from "./authorize";
import { engineGroup, modelGroup } from "./built-in-groups";
import { type Endpoint, endpointsOf } from "./endpoint";
import { type StreamItem, streamEvents } from "./event-stream";
import { type Failure, failureReader } from "./failures";
import { hold } from "./hold";
import { networkGroup } from "./network-group";
import { describeApi } from "./openapi";
import { readBody, readQuery, typed } from "./read-fields";
import { emptyResponse, jsonResponse } from "./responses";
import type { RouteGroup } from "./route-group";
import { guardScheduledWorkflows } from "./scheduled-workflows";

export interface HandlerOptions {
  engine: WorkflowEngine;
  /** Asked before every call. `() => true` lets anyone who can reach the handler do anything. */
  authorize: Authorize;
  /** Where the model routes save. Default: `new SavedModels({ engine })`. */
  models?: SavedModels;
  /** A `Networks` from @fredica/network. With it, the network routes are served too. */
  networks?: { readonly requestSchemas: Readonly<Record<string, unknown>>; forTenant(id: string): object };
  /** More routes, which get the same authorization, errors and OpenAPI description. */
  groups?: readonly RouteGroup[];
  /** The largest request body. Default 20 MiB, which holds the largest workflow that an engine takes by default. */
  maxBodyBytes?: number;
  /** Hears of faults whose cause is kept from the caller. Default: `console.error`. */
  onError?: (error: unknown, request: Request) => void;
}

export type Handler = (request: Request) => Promise<Response>;

const DEFAULT_MAX_BODY_BYTES = 20 * 1024 * 1024;
const OPENAPI = "openapi.json";

const callable = (advice = "") => z.custom((value) => typeof value === "function", `Must be a function${advice}`);
const having = (member: string, message: string) => z.custom((value) => member in Object(value), message);
const optionsSchema = z.strictObject({
  engine: having("forTenant", "Must be a WorkflowEngine"),
  authorize: callable(" that says who may do what. For a server that only you can reach: () => true"),
  models: having("forTenant", "Must be a SavedModels").optional(),
  networks: having("requestSchemas", "Must be a Networks").optional(),
  groups: z.array(having("routes", "Must be a group of routes")).optional(),
  maxBodyBytes: z.int().positive().optional(),
  onError: callable().optional(),
});

/** The engine's API as a Fetch handler. It reads only the last segment of a path, so it works under any prefix. */
export function createHandler(options: HandlerOptions): Handler {
  const { error } = optionsSchema.safeParse(options);
  if (error)
    throw new FredicaError("invalid_options", `createHandler() cannot use its options:\n${z.prettifyError(error)}`);
  const {
    engine,
    authorize,
    maxBodyBytes = DEFAULT_MAX_BODY_BYTES,
    onError = (fault) => console.error(fault),
  } = options;
  const groups = [engineGroup, modelGroup(options.models ?? new SavedModels({ engine })), ...(options.groups ?? [])];
  if (options.networks) groups.push(networkGroup(options.networks as Networks));
  const endpoints = endpointsOf(groups);
  const readFailure = failureReader(groups);
  let document: JsonObject | undefined;

  const failureOf = (thrown: unknown, request: Request): Failure =>
    readFailure(thrown, (fault) => onError(fault, request));
  const refuse = (thrown: unknown, request: Request, headers?: Record<string, string>): Response => {
    const { status, body } = failureOf(thrown, request);
    return jsonResponse(body, status, headers);
  };

  async function serve(endpoint: Endpoint, request: Request): Promise<Response> {
    const { call, route } = endpoint;
    const gatekeeper = new Gatekeeper(engine, authorize, request);
    let admitted: EngineApi | undefined;
    const fields =
      route.method === "GET"
        ? readQuery(request.url, endpoint.request)
        : await readBody(request, maxBodyBytes, async () => {
            admitted = await gatekeeper.admitUnread(route.action, call);
          });
    const subject: Subject = { call, id: endpoint.subjectId(fields), fields };
    const api = admitted ?? (await gatekeeper.admit(route.action, subject));
    if (route.action === "write") await guardScheduledWorkflows(api, gatekeeper, subject);
    if (route.kind === "wait") return hold(request, (signal) => endpoint.invoke(api, fields, signal));
    if (route.kind === "stream") {
      const lastId = request.headers.get("last-event-id");
      const resumed = lastId ? { ...fields, after: typed(lastId, endpoint.request.shape.after) } : fields;
      return streamEvents(request, {
        open: (signal) => endpoint.invoke(api, resumed, signal) as AsyncIterable<StreamItem>,
        isAllowed: () => gatekeeper.allows(api, route.action, subject),
        failureOf: (thrown) => failureOf(thrown, request),
      });
    }
    const answer = await endpoint.invoke(api, fields);
    return answer === undefined ? emptyResponse(204) : jsonResponse(answer);
  }

  async function describe(request: Request): Promise<Response> {
    await new Gatekeeper(engine, authorize, request).admit("read", { call: "openapi", id: undefined, fields: {} });
    document ??= describeApi(groups, endpoints);
    return jsonResponse(document);
  }

  const app = new Hono({ getPath: ({ url }) => `/${lastSegment(url)}` });
  const methods = new Map<string, string>();
  const mount = (method: string, name: string, answer: Handler): void => {
    methods.set(`/${name}`, method);
    app.on(method, `/${name}`, ({ req }) => answer(req.raw).catch((thrown: unknown) => refuse(thrown, req.raw)));
  };
  for (const endpoint of endpoints)
    mount(endpoint.route.method, endpoint.route.name, (request) => serve(endpoint, request));
  mount("GET", OPENAPI, describe);
  app.notFound(({ req }) => {
    const allow = methods.get(req.path);
    if (allow)
      return refuse(new FredicaError<string>("method_not_allowed", `This route takes ${allow}.`), req.raw, { allow });
    return refuse(
      new FredicaError<string>("route_not_found", `There is no such route. ${OPENAPI} lists them.`),
      req.raw,
    );
  });
  return async (request) => app.fetch(request);
}

function lastSegment(url: string): string {
  const query = url.indexOf("?");
  let end = query < 0 ? url.length : query;
  // Next.js adds one if its `trailingSlash` is set.
  if (url[end - 1] === "/") end--;
  return url.slice(url.lastIndexOf("/", end - 1) + 1, end);
}
