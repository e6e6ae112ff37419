import { createHandler, toNodeListener } from "@fredica/http";
import { startEngine } from "./engine.js";

/** Serves the API beside the page. A real product mounts it in its own server, behind its own sign-in. */
async function mountApi({ middlewares, httpServer }) {
  const engine = await startEngine();
  httpServer.once("close", () => engine.stop());
  middlewares.use("/api", toNodeListener(createHandler({ engine, authorize: () => true })));
}

export default {
  plugins: [{ name: "api", configureServer: mountApi, configurePreviewServer: mountApi }],
};
