import { type EngineApi, FredicaError, TaskError } from "@fredica/core";
import { presets } from "@fredica/executors-llm";
import type { Root } from "@fredica/file-roots";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import type { StudioSettings } from "../studio-settings";
import type { TranscriberSetting } from "../transcriber-setting";
import { VIDEO_ORDERS } from "../video";
import { sendAppFile } from "./app-files";
import { DataFolder } from "./data-folder";
import { mediaTypeOf } from "./media-types";
import { Refusal } from "./refusal";
import { removeSource } from "./remove-source";
import { sendFile } from "./send-file";
import { saveUpload } from "./uploads";
import { VideoLibrary } from "./video-library";

export interface StudioOptions {
  engine: EngineApi;
  /** Uploads go to its `uploads` folder. Only media files in that and in its `output` folder are served. */
  dataFolder: string;
  /** The executors' `roots`, by which a tenant's part of `dataFolder` is found. Default `[dataFolder]`. */
  roots?: readonly Root[];
  /** Default 8 GiB. */
  maxUploadBytes?: number;
  /** The executors were given a chat model, so the studio does not ask for one. Default false. */
  hasChatModel?: boolean;
  /** Lets the Models page choose the transcriber. Without it, the page does not mention one. */
  transcriber?: TranscriberSetting;
}

export type StudioHandler = (request: Request) => Promise<Response>;

const DEFAULT_PAGE_SIZE = 24;

const headers = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    // The code editor and the dialogs add style elements.
    styleSrc: ["'self'", "'unsafe-inline'"],
    imgSrc: ["'self'", "data:"],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
});

export function studioHandler(options: StudioOptions, appFolder: string): StudioHandler {
  const { engine, dataFolder, maxUploadBytes = 8 * 2 ** 30, hasChatModel = false } = options;
  const data = new DataFolder(dataFolder, engine.tenantId, options.roots);
  const videos = new VideoLibrary(engine);

  const app = new Hono()
    .use(headers)
    .get("/studio/settings", (c) =>
      c.json({
        max_upload_bytes: maxUploadBytes,
        has_chat_model: hasChatModel,
        providers: presets,
      } satisfies StudioSettings),
    )
    .get("/studio/transcriber", async (c) => c.json((await options.transcriber?.read()) ?? null))
    .put("/studio/transcriber", bodyLimit({ maxSize: 2 ** 17, onError: refuseLongBody }), async (c) => {
      if (!options.transcriber)
        throw new Refusal(404, "route_not_found", "This host does not let a transcriber be chosen.");
      await options.transcriber.save(await c.req.json().catch(() => undefined));
      return c.body(null, 204);
    })
    .put("/studio/uploads", async (c) => {
      const uploads = await data.folders("uploads");
      return c.json({ path: await saveUpload(c.req.raw, c.req.query("name") ?? "", uploads, maxUploadBytes) }, 201);
    })
    .get("/studio/videos", async (c) => {
      const { limit, search = "", order } = c.req.query();
      const query = { search, order: VIDEO_ORDERS.find((known) => known === order) ?? "newest" };
      return c.json(await videos.list({ ...query, limit: Math.max(Number(limit), 0) || DEFAULT_PAGE_SIZE }));
    })
    .get("/studio/videos/:id", async (c) => c.json(await videos.get(c.req.param("id"))))
    .delete("/studio/videos/:id", async (c) => {
      for (const source of await videos.delete(c.req.param("id"))) await removeSource(source, data);
      return c.body(null, 204);
    })
    .get("/studio/videos/:id/:kind", async (c) => {
      // A run's results name the file, and whoever may start a run can make those up.
      const path = await data.locate(await videos.pathOf(c.req.param("id"), c.req.param("kind")));
      const file = await (await data.folders("uploads", "output")).readable(path);
      return sendFile(c.req.raw, file, mediaTypeOf(file));
    })
    .all("/studio/*", ({ req }) => {
      throw new Refusal(404, "route_not_found", `The studio has no ${req.method} ${req.path}.`);
    })
    .get("*", (c) => sendAppFile(c.req.raw, appFolder))
    .onError(answerTo);
  return async (request) => app.fetch(request);
}

function refuseLongBody(): never {
  throw new Refusal(413, "limit_exceeded", "The request is too long.");
}

function answerTo(error: Error): Response {
  if (!(error instanceof Refusal || error instanceof FredicaError || error instanceof TaskError)) {
    console.error(error);
    return answerTo(new Refusal(500, "internal_error", "The server failed. The cause is in its log."));
  }
  const status = error instanceof Refusal ? error.status : statusOf(error.code);
  return Response.json({ error: error.code, message: error.message }, { status });
}

function statusOf(code: string): number {
  if (code.endsWith("_not_found")) return 404;
  if (code === "version_conflict") return 409;
  if (code === "path_outside_roots") return 403;
  return /^(store|engine)_/.test(code) ? 503 : 400;
}
