import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Handler, repliers } from "./handler";
import { jsonReply, responseOf } from "./reply";

export type NodeListener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const origins = new WeakMap<Request, IncomingMessage>();
/** Requests with a long number, whose digits an earlier parser has not kept. */
const rounded = new WeakSet<object>();
const ROUNDED = jsonReply(
  {
    error: "invalid_request",
    message: "A number in the body has more digits than the server's JSON parser keeps. Put it in quotes.",
    details: {},
  },
  400,
);

/** A handler as a listener for `node:http`, or as middleware for Express: `app.use("/api", toNodeListener(handler))`. */
export function toNodeListener(handler: Handler): NodeListener {
  const reply = repliers.get(handler);
  const listen = getRequestListener(
    async (request, { incoming, outgoing }) => {
      origins.set(request, incoming as IncomingMessage);
      if (rounded.has(incoming)) return responseOf(request, ROUNDED);
      if (!reply) return handler(request);
      // Nothing wraps the handler, so its text need not go through a web stream.
      const answer = await reply(request);
      if (typeof answer.body !== "string") return responseOf(request, answer);
      const headers = { ...answer.headers, "content-length": Buffer.byteLength(answer.body) };
      (outgoing as ServerResponse).writeHead(answer.status, headers).end(answer.body);
      return RESPONSE_ALREADY_SENT;
    },
    // Otherwise it replaces the whole process's Request and Response.
    { overrideGlobalObjects: false },
  );
  return (request: IncomingMessage & { body?: unknown; rawBody?: unknown }, response) => {
    const { body } = request;
    // A parser such as express.json() has used up the stream, and left what it read.
    if (request.readableEnded && body !== undefined && !Buffer.isBuffer(request.rawBody)) {
      const noteRounded = (_name: string, value: unknown): unknown => {
        if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) rounded.add(request);
        return value;
      };
      request.rawBody = Buffer.isBuffer(body)
        ? body
        : Buffer.from(typeof body === "string" ? body : JSON.stringify(body, noteRounded));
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
