import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { Handler } from "./handler";

export type NodeListener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const origins = new WeakMap<Request, IncomingMessage>();
let LightResponse: typeof Response | undefined;

/** A handler as a listener for `node:http`, or as middleware for Express: `app.use("/api", toNodeListener(handler))`. */
export function toNodeListener(handler: Handler): NodeListener {
  LightResponse ??= withSteadyHeaders(borrowLightResponse());
  const listen = getRequestListener(
    (request, { incoming }) => {
      origins.set(request, incoming as IncomingMessage);
      return handler(request);
    },
    // Otherwise it replaces the whole process's Request and Response.
    { overrideGlobalObjects: false },
  );
  return (request: IncomingMessage & { body?: unknown; rawBody?: unknown }, response) => {
    const { body } = request;
    // A parser such as express.json() has used up the stream, and left what it read.
    if (request.readableEnded && body !== undefined && !Buffer.isBuffer(request.rawBody)) {
      request.rawBody = Buffer.isBuffer(body)
        ? body
        : Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
    }
    return listen(request, response);
  };
}

/** For `authorize` behind `toNodeListener`: Node's or Express's own request, with what middleware has put on it. */
export function nodeRequestOf<Incoming extends IncomingMessage = IncomingMessage>(request: Request): Incoming {
  const incoming = origins.get(request);
  if (!incoming) throw new Error("This request did not come through toNodeListener().");
  return incoming as Incoming;
}

export function responseClassFor(request: Request): typeof Response {
  return (origins.has(request) && LightResponse) || Response;
}

/**
 * @hono/node-server writes its own kind of Response straight to the socket, where Node's goes through a web stream at
 * several times the cost. It gives that class out only by making it global, so the globals are put back at once.
 */
function borrowLightResponse(): typeof Response {
  const own = { Request: { value: Request }, Response: { value: Response } };
  getRequestListener(() => {});
  const borrowed = Response;
  Object.defineProperties(globalThis, own);
  return borrowed;
}

/** A read of the light kind's body makes a real Response with a copy of the headers, so headers are taken from that. */
function withSteadyHeaders(Light: typeof Response): typeof Response {
  class Steady extends Light {}
  Object.defineProperty(Steady.prototype, "headers", {
    get(this: Response): Headers {
      void this.body;
      return Reflect.get(Light.prototype, "headers", this);
    },
  });
  return Steady;
}
