import { type EngineApi, FredicaError, type JsonObject } from "@fredica/core";
import type { Networks } from "@fredica/network";
import { modelRoutes } from "../routes/model-routes";
import { networkRoutes } from "../routes/network-routes";
import { isWrite } from "../routes/route";
import { Gatekeeper, type Subject } from "./authorize";
import { type Endpoint, endpointsOf } from "./endpoint";
import { engineGroup } from "./engine-group";
import { type StreamItem, streamEvents } from "./event-stream";
import { type Failure, failureReader } from "./failures";
import { checkOptions, type HandlerOptions } from "./handler-options";
import { hold } from "./hold";
import { modelGroup } from "./model-group";
import { networkGroup } from "./network-group";
import { describeApi } from "./openapi";
import { readBody } from "./read-body";
import { readQuery, typed } from "./read-query";
import { emptyReply, jsonReply, type Reply, responseOf } from "./reply";
import { guardScheduledWorkflows } from "./scheduled-workflows";
import { SHORT_TEXT, serverBusy, UnsentTexts } from "./unsent-texts";

export type Handler = (request: Request) => Promise<Response>;

/** By handler, what it makes its `Response` from. */
export const repliers = new WeakMap<Handler, (request: Request) => Promise<Reply>>();

const DEFAULT_MAX_BODY_BYTES = 20 * 1024 * 1024;
const DEFAULT_MAX_BODY_PARTS = 1_500_000;
const DEFAULT_MAX_UNSENT_BYTES = 256 * 1024 * 1024;
const OPENAPI = "openapi.json";

/** The engine's API as a Fetch handler. It reads only the last segment of a path, so it works under any prefix. */
export function createHandler(options: HandlerOptions): Handler {
  checkOptions(options);
  const {
    engine,
    authorize,
    maxBodyBytes = DEFAULT_MAX_BODY_BYTES,
    maxBodyParts = DEFAULT_MAX_BODY_PARTS,
    maxUnsentBytes = DEFAULT_MAX_UNSENT_BYTES,
    onError = (fault) => console.error(fault),
  } = options;
  const groups = [engineGroup, ...(options.groups ?? [])];
  if (options.models) groups.push(modelGroup(options.models));
  if (options.networks) groups.push(networkGroup(options.networks as Networks));
  const endpoints = endpointsOf(groups);
  const readFailure = failureReader(groups);
  const unsent = new UnsentTexts(maxUnsentBytes);
  let document: JsonObject | undefined;

  const failureOf = (thrown: unknown, request: Request): Failure =>
    readFailure(thrown, (fault) => {
      try {
        onError(fault, request);
      } catch (error) {
        // The caller is still owed an answer.
        console.error(error);
      }
    });
  const refuse = (thrown: unknown, request: Request, headers?: Record<string, string>): Reply => {
    const { status, body } = failureOf(thrown, request);
    return jsonReply(body, status, headers);
  };

  async function serve(endpoint: Endpoint, request: Request): Promise<Reply> {
    const { call, route } = endpoint;
    const gatekeeper = new Gatekeeper(engine, authorize, request);
    let admitted: EngineApi | undefined;
    const fields =
      route.method === "GET"
        ? readQuery(request.url, endpoint.request)
        : await readBody(request, { maxBodyBytes, maxBodyParts }, async () => {
            admitted = await gatekeeper.admitUnread(route.action, call);
          });
    const subject: Subject = { call, id: endpoint.subjectId(fields), fields };
    const api = admitted ?? (await gatekeeper.admit(route.action, subject));
    if (route.action === "write") await guardScheduledWorkflows(api, gatekeeper, subject);
    if (route.kind === "wait") return hold(request, (signal) => endpoint.invoke(api, fields, signal));
    if (route.kind === "stream") {
      const lastId = request.headers.get("last-event-id");
      const resumed = lastId ? { ...fields, after: typed(lastId, endpoint.request.shape.after) } : fields;
      return streamEvents(request, unsent, {
        open: (signal) => endpoint.invoke(api, resumed, signal) as AsyncIterable<StreamItem>,
        isAllowed: () => gatekeeper.allows(api, route.action, subject),
        failureOf: (thrown) => failureOf(thrown, request),
      });
    }
    const answer = await endpoint.invoke(api, fields);
    return answer === undefined ? emptyReply(204) : jsonReply(answer);
  }

  async function describe(request: Request): Promise<Reply> {
    await new Gatekeeper(engine, authorize, request).admit("read", { call: "openapi", id: undefined, fields: {} });
    document ??= describeApi(groups, endpoints);
    return jsonReply(document);
  }

  const byName = new Map(endpoints.map((endpoint) => [endpoint.route.name, endpoint]));

  function dispatch(request: Request): Reply | Promise<Reply> {
    const name = lastSegment(request.url);
    const endpoint = byName.get(name);
    if (!endpoint && name !== OPENAPI) {
      throw routeNotFound(name);
    }
    const allow = endpoint?.route.method ?? "GET";
    if (allow !== (request.method === "HEAD" ? "GET" : request.method)) {
      return refuse(new FredicaError<string>("method_not_allowed", `This route takes ${allow}.`), request, { allow });
    }
    return endpoint ? serve(endpoint, request).then((reply) => paced(reply, endpoint, request)) : describe(request);
  }

  /** A write has happened by now, so its answer is sent whatever room there is. */
  function paced(reply: Reply, { route }: Endpoint, request: Request): Reply {
    const { body } = reply;
    if (typeof body !== "string" || body.length <= SHORT_TEXT || request.method === "HEAD") return reply;
    if (!isWrite(route) && !unsent.hasRoomFor(body)) return refuse(serverBusy(), request, { "retry-after": "1" });
    return { ...reply, body: unsent.streamOf(body) };
  }

  async function reply(request: Request): Promise<Reply> {
    try {
      return await dispatch(request);
    } catch (thrown) {
      return refuse(thrown, request);
    }
  }

  const handler: Handler = async (request) => responseOf(request, await reply(request));
  repliers.set(handler, reply);
  return handler;
}

function routeNotFound(name: string): FredicaError<string> {
  const [option] =
    Object.entries({ models: modelRoutes, networks: networkRoutes }).find(([, routes]) =>
      Object.values(routes).some((route) => route.name === name),
    ) ?? [];
  const message = option
    ? `This route is served only if the host gives createHandler() its \`${option}\` option.`
    : `There is no such route. ${OPENAPI} lists them.`;
  return new FredicaError<string>("route_not_found", message);
}

function lastSegment(url: string): string {
  const query = url.indexOf("?");
  let end = query < 0 ? url.length : query;
  // Next.js adds one if its `trailingSlash` is set.
  if (url[end - 1] === "/") end--;
  return url.slice(url.lastIndexOf("/", end - 1) + 1, end);
}
