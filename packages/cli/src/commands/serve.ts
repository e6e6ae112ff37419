import { once } from "node:events";
import { SavedModels } from "@fredica/executors-llm";
import { createHandler, type Handler, toNodeListener } from "@fredica/http";
import { createStudioHandler } from "@fredica/studio";
import { listModels } from "../host/model-list";
import { configOf } from "../host/packs";
import { transcriberSetting } from "../host/saved-transcriber";
import { hostsTranscriber } from "../host/services";
import { currentWorkplace } from "../host/workplace";
import { Refusal } from "../refusal";
import { Gate, newToken } from "../serve/gate";
import { listen } from "../serve/listen";
import { printableLine } from "../terminal/printable";
import { tellWarning } from "../terminal/report-error";
import { printResult, tell } from "../terminal/streams";
import { runWorker, type Worker, type WorkerOptions } from "../worker/run-worker";

interface ServeOptions extends WorkerOptions {
  port?: number;
  host: string;
  publicUrl?: string;
  open?: boolean;
}

const SHORTEST_TOKEN = 16;

export async function serve(options: ServeOptions): Promise<void> {
  const token = chosenToken() ?? newToken();
  const publicUrl = readPublicUrl(options);
  // First, so that a port in use stops the command before it has taken any task.
  const { server, url } = await listen(options.host, options.port);
  const gate = new Gate({ token, urls: publicUrl ? [url, publicUrl] : [url] });
  let handle: Handler = async () => new Response("Starting.", { status: 503, headers: { "retry-after": "1" } });
  server.on(
    "request",
    toNodeListener(async (request) => gate.check(request) ?? handle(request)),
  );
  const closed = once(server, "close");
  const close = (): void => server.close().closeAllConnections();

  try {
    await runWorker(options, async (worker) => {
      handle = await appOf(worker, options);
      const { origin } = publicUrl ?? url;
      const link = `${origin}/?token=${encodeURIComponent(token)}`;
      if (options.json) {
        printResult(JSON.stringify({ url: origin, link, token }));
      } else {
        tell(printableLine(`Serving ${worker.database}. Whoever has this link can run tasks here. Ctrl-C stops.`));
        printResult(link);
      }
      if (options.open) await openBrowser(`${url.origin}/?token=${gate.issueTicket()}`);
      await worker.interruption.requested;
      close();
    });
  } finally {
    close();
    await closed;
  }
}

async function appOf({ engine, networks, dataFolder }: Worker, options: ServeOptions): Promise<Handler> {
  // The gate has let the request in, and its one token allows everything.
  const api = createHandler({ engine, networks, models: new SavedModels({ engine }), authorize: () => true });
  // The studio looks the saved ones up by itself, as they can change.
  const hasChatModel = (await listModels(engine, options)).some(
    ({ kind, source }) => kind === "chat" && source !== "saved",
  );
  const isFixed = hostsTranscriber(await configOf(currentWorkplace(options)), process.env) !== undefined;
  const studio = createStudioHandler({
    engine,
    dataFolder,
    hasChatModel,
    transcriber: transcriberSetting(engine, isFixed),
  });
  return async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname.startsWith("/api/")) return api(request);
    if (!/^\/(\w+Route|openapi\.json)$/.test(pathname)) return studio(request);
    // The studio would answer with its page, and a script would take that for success.
    const message = `The API is under /api, as in /api${pathname}.`;
    return Response.json({ error: "route_not_found", message, details: {} }, { status: 404 });
  };
}

function chosenToken(): string | undefined {
  const token = process.env.FREDICA_TOKEN?.trim();
  if (!token) return undefined;
  if (token.length >= SHORTEST_TOKEN && /^[!-~]+$/.test(token)) return token;
  const message = `FREDICA_TOKEN must be ${SHORTEST_TOKEN} or more ASCII characters with no space, as \`openssl rand -hex 24\` gives.`;
  throw new Refusal("invalid_options", message);
}

function readPublicUrl({ publicUrl, host }: ServeOptions): URL | undefined {
  if (publicUrl === undefined) {
    if (/^(localhost|127(\.\d+){3}|::1)$/i.test(host)) return undefined;
    const message =
      "Other machines could reach that address, so say by which URL with --public-url. Put HTTPS in front of it, or the token travels in the clear.";
    throw new Refusal("invalid_arguments", message);
  }
  const url = URL.parse(publicUrl);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new Refusal(
    "invalid_arguments",
    "--public-url must be an address with no path, such as https://flows.example.com.",
  );
}

async function openBrowser(link: string): Promise<void> {
  const warn = (): void => tellWarning("No browser could be opened. Open the link yourself.");
  const { default: open } = await import("open");
  await open(link).then((opener) => opener.on("error", warn), warn);
}
