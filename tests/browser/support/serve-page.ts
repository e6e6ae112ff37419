import { once } from "node:events";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { serve } from "@hono/node-server";
import { build } from "esbuild";
import { buildStylesheet } from "../../../packages/react-flow-kit/scripts/stylesheet";

const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/kit.css">
<body style="margin: 0"><main id="root" style="height: 100vh"></main><script type="module" src="/page.js"></script>`;
const POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:";

/**
 * Serves a host's page on a free loopback port, under a policy that forbids `eval`. `entry` is a file that renders
 * into #root, bundled with the packages' source. `api`, a Fetch handler, gets every request under /api.
 */
export async function servePage({ entry, api = undefined, production = false, alias = {} }) {
  const { outputFiles } = await build({
    entryPoints: { page: entry },
    absWorkingDir: inRepository(""),
    tsconfig: inRepository("tsconfig.web.json"),
    alias,
    bundle: true,
    splitting: true,
    format: "esm",
    minify: production,
    outdir: "page",
    write: false,
  });
  const files = new Map(outputFiles.map(({ path, contents }) => [`/${basename(path)}`, contents]));
  files.set("/kit.css", await buildStylesheet(inRepository("packages/react-flow-kit/src/styles.css")));

  const fetch = (request) => {
    const { pathname } = new URL(request.url);
    if (api && pathname.startsWith("/api/")) return api(request);
    const type = !files.has(pathname) ? "html" : pathname.endsWith(".css") ? "css" : "javascript";
    const headers = { "content-type": `text/${type}`, "content-security-policy": POLICY };
    return new Response(files.get(pathname) ?? PAGE, { headers });
  };
  const server = serve({ fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
