import { type EngineApi, FredicaError, type JsonObject } from "@fredica/core";
import { SavedModels } from "@fredica/executors-llm";
import type { Networks } from "@fredica/network";
import { Gatekeeper, type Subject } from "./authorize";
import { engineGroup, modelGroup } from "./built-in-groups";
import { type Endpoint, endpointsOf } from "./endpoint";
import { type StreamItem, streamEvents } from "./event-stream";
import { type Failure, failureReader } from "./failures";
import { checkOptions, type HandlerOptions } from "./handler-options";
import { hold } from "./hold";
import { networkGroup } from "./network-group";
import { responseClassFor } from "./node-listener";
import { describeApi } from "./openapi";
import { readBody, readQuery, typed } from "./read-fields";
import { emptyReply, jsonReply, type Reply } from "./reply";
import { guardScheduledWorkflows } from "./scheduled-workflows";

export type Handler = (request: Request) => Promise<Response>;

const DEFAULT_MAX_BODY_BYTES = 20 * 1024 * 1024;
const OPENAPI = "openapi.json";

/** The engine's API as a Fetch handler. It reads only the last segment of a path, so it works under any prefix. */
export function createHandler(options: HandlerOptions): Handler {
  checkOptions(options);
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
      throw new FredicaError<string>("route_not_found", `There is no such route. ${OPENAPI} lists them.`);
    }
    const allow = endpoint?.route.method ?? "GET";
    if (allow !== (request.method === "HEAD" ? "GET" : request.method)) {
      return refuse(new FredicaError<string>("method_not_allowed", `This route takes ${allow}.`), request, { allow });
    }
    return endpoint ? serve(endpoint, request) : describe(request);
  }

  return async (request) => {
    let reply: Reply;
    try {
      reply = await dispatch(request);
    } catch (thrown) {
      reply = refuse(thrown, request);
    }
    const { status, headers, body } = reply;
    return new (responseClassFor(request))(request.method === "HEAD" ? null : body, { status, headers });
  };
}

function lastSegment(url: string): string {
  const query = url.indexOf("?");
  let end = query < 0 ? url.length : query;
  // Next.js adds one if its `trailingSlash` is set.
  if (url[end - 1] === "/") end--;
  return url.slice(url.lastIndexOf("/", end - 1) + 1, end);
}
