import { isWrite, type Route, type RouteTable } from "../routes/route";
import { follow } from "./event-stream";
import { foreignAnswer, parse, Setback } from "./failures";
import { type ClientOptions, type Fields, Transport } from "./transport";

type Head<Call> = Call extends `${infer First}.${string}` ? First : Call;
type Below<Call, Name> = Call extends `${Name & string}.${infer Rest}` ? Rest : never;

/** The methods of `Api` that the paths in `Call` lead to, with their own types and comments. */
export type Remote<Api, Call> = {
  readonly [Name in keyof Api as Name extends Head<Call> ? Name : never]: Name extends Call
    ? Api[Name]
    : Remote<Api[Name], Below<Call, Name>>;
};

/** A client for any table of routes, such as one of the host's own. `Api` is the type that the server calls. */
export function createRemote<Api, Table extends RouteTable>(
  routes: Table,
  options: ClientOptions,
): Remote<Api, keyof Table> {
  const transport = new Transport(options);
  const remote: Fields = {};
  for (const [call, route] of Object.entries(routes)) {
    const path = call.split(".");
    const method = path.pop() as string;
    let owner = remote;
    for (const name of path) {
      owner[name] ??= {};
      owner = owner[name] as Fields;
    }
    owner[method] = (...args: unknown[]) => {
      const { signal, ...last } = (args[route.args?.length ?? 0] ?? {}) as Fields;
      const fields = fieldsOf(route, args, route.kind ? last : { signal, ...last });
      const send = route.kind === "stream" ? follow : ask;
      return send(transport, route, fields, route.kind && (signal as AbortSignal | undefined));
    };
  }
  return remote as Remote<Api, keyof Table>;
}

function fieldsOf(route: Route, args: unknown[], last: Fields): Fields {
  const fields = Object.fromEntries([
    ...Object.entries(last).map(([name, value]) => [route.renamed?.[name] ?? name, value]),
    ...(route.args ?? []).map((name, position) => [name, args[position]]),
  ]);
  // `crypto.randomUUID` is missing from pages that are served over plain HTTP.
  if (isWrite(route)) fields.request_id ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  return fields;
}

async function ask(transport: Transport, route: Route, fields: Fields, signal?: AbortSignal): Promise<unknown> {
  for (let failures = 1; ; failures++) {
    try {
      const { url, response, guard, close } = await transport.open(route, fields, signal);
      const text = await guard(() => response.text()).finally(close);
      if (response.status === 204) return undefined;
      if (response.status === 202 && route.kind === "wait") {
        failures = 0;
        continue;
      }
      const answer = parse(text);
      if (answer === undefined) throw foreignAnswer(response.status, text, url);
      return answer;
    } catch (error) {
      // The write may have happened, so the caller needs this to try again safely.
      if (error instanceof Setback && fields.request_id) error.error.details.request_id = fields.request_id;
      await transport.recover(error, failures, route, signal);
    }
  }
}
