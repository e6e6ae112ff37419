import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import { parse, serialize } from "hono/utils/cookie";

const LOOPBACK_NAMES = ["127.0.0.1", "localhost", "[::1]"];

export const newToken = (): string => randomBytes(24).toString("base64url");

interface GateOptions {
  token: string;
  /** Where the server listens, and then the public address, if it has one. */
  urls: readonly [URL, ...URL[]];
}

/** Lets in only a request that has the token, names this server as its host, and comes from no other site's page. */
export class Gate {
  private readonly origins: readonly URL[];
  /** A cookie goes to every port of a host, so each server's has its own name. */
  private readonly cookie: string;
  private ticket: string | undefined = undefined;

  constructor(private readonly options: GateOptions) {
    const { port } = options.urls[0];
    this.origins = [...options.urls, ...LOOPBACK_NAMES.map((name) => new URL(`http://${name}:${port || 80}`))];
    this.cookie = `fredica_${port}`;
  }

  /** A token that signs in once, for a link that other users could read in the list of processes. */
  issueTicket(): string {
    this.ticket = newToken();
    return this.ticket;
  }

  /** The answer to a request that must go no further, or undefined. */
  check(request: Request): Response | undefined {
    const { headers } = request;
    const host = headers.get("host")?.toLowerCase();
    // A page whose own name has been pointed at 127.0.0.1 is of the same origin, and only this gives it away.
    if (!this.origins.some((origin) => origin.host === host)) {
      return refuse(request, 403, "host_not_allowed", "This server does not answer to that name. See --public-url.");
    }
    if (this.isFromElsewhere(request)) {
      return refuse(request, 403, "origin_not_allowed", "Requests from other sites' pages are refused.");
    }
    const offered = request.method === "GET" && request.url.includes("token=") && this.signIn(request, host);
    if (offered) return offered;

    const bearer = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
    const cookie = parse(headers.get("cookie") ?? "", this.cookie)[this.cookie];
    if (isSame(bearer, this.options.token) || isSame(cookie, this.options.token)) return undefined;
    const message =
      cookie === undefined
        ? "Open the link that `fredica serve` printed, or send its token as `Authorization: Bearer`."
        : "The server was restarted, so open the new link that it printed. Set FREDICA_TOKEN to stay signed in.";
    return refuse(request, 401, "unauthorized", message, { "www-authenticate": "Bearer" });
  }

  /** Another port of this host is the same site to a cookie, and its images and scripts send no Origin. */
  private isFromElsewhere({ headers, method }: Request): boolean {
    const origin = headers.get("origin");
    if (origin !== null && !this.origins.some((own) => own.origin === origin)) return true;
    const isOpeningPage = method === "GET" && headers.get("sec-fetch-dest") === "document";
    return /^(same|cross)-site$/.test(headers.get("sec-fetch-site") ?? "") && !isOpeningPage;
  }

  /** Swaps the link's token for a cookie, which takes it out of the address bar. */
  private signIn(request: Request, host: string | undefined): Response | undefined {
    const url = new URL(request.url);
    const offered = url.searchParams.get("token") ?? undefined;
    if (this.ticket !== undefined && isSame(offered, this.ticket)) this.ticket = undefined;
    else if (!isSame(offered, this.options.token)) return undefined;
    url.searchParams.delete("token");
    const secure = this.origins.some((own) => own.host === host && own.protocol === "https:");
    const cookie = serialize(this.cookie, this.options.token, {
      httpOnly: true,
      sameSite: "Strict",
      path: "/",
      secure,
    });
    // Two slashes would lead to another host.
    const location = url.pathname.replace(/^\/+/, "/") + url.search;
    return new Response(null, {
      status: 303,
      headers: { location, "set-cookie": cookie, "cache-control": "no-store" },
    });
  }
}

function isSame(offered: string | undefined, secret: string): boolean {
  return offered !== undefined && timingSafeEqual(hash("sha256", offered, "buffer"), hash("sha256", secret, "buffer"));
}

function refuse(request: Request, status: number, error: string, message: string, more = {}): Response {
  const init = { status, headers: { "cache-control": "no-store", ...more } };
  const wantsPage = request.headers.get("accept")?.includes("text/html");
  return wantsPage ? new Response(message, init) : Response.json({ error, message, details: {} }, init);
}
