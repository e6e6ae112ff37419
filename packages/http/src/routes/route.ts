/** What `authorize` is asked to allow. */
export type Action = "read" | "write" | "execute" | "admin";

/** How one method of an API travels over HTTP. It is plain data, as the browser's client reads it too. */
export interface Route {
  /** The last segment of the path. */
  readonly name: string;
  /** GET takes its fields from the query, and POST from a JSON body. */
  readonly method: "GET" | "POST";
  /** A POST that is not a "read" must take a `request_id`, which the client adds so that it can retry. */
  readonly action: Action;
  readonly summary: string;
  /** The fields that are the method's leading arguments. The others make its last one, an object. */
  readonly args?: readonly string[];
  /** Fields of that last object which need another name in a request, as an argument has theirs. */
  readonly renamed?: Readonly<Record<string, string>>;
  /** The field that gives `authorize` its `subject.id`. Default: the first of `args`, or "id". */
  readonly subject?: string;
  /** The name of the answer's schema; `Page<Name>` and `Name[]` work too. Absent if the method returns nothing. */
  readonly answer?: string;
  /**
   * Both kinds of method get a `signal`. One that can "wait" for long is held for a while, then asked again.
   * A "stream" is an async iterator that takes `after`, and numbers its items by `seq`, except those marked `live`.
   */
  readonly kind?: "wait" | "stream";
}

/** Routes by the path to their method, such as "runs.start". */
export type RouteTable = Readonly<Record<string, Route>>;

/** How often a quiet stream shows that it is alive. */
export const HEARTBEAT_MS = 15_000;

/** How long the server holds a wait: less than common proxies let a request be silent. */
export const HOLD_MS = 25_000;

export function isWrite({ method, action }: Route): boolean {
  return method === "POST" && action !== "read";
}
