import { defineConfig } from "tsup";
import { licenceNotices } from "../../scripts/licence-notices";
import { library } from "../../tsup.base";
import embedSandbox from "./scripts/embed-sandbox";

await embedSandbox();

export default defineConfig({
  ...library,
  entry: {
    index: "src/index.ts",
    model: "src/model/index.ts",
    scheduler: "src/scheduler/index.ts",
    internal: "src/internal.ts",
  },
  // The entries must share one copy of each error class.
  // Splitting leaves bare imports of chunks, which a host's bundler warns of unless `sideEffects` in package.json lists them.
  splitting: true,
  // Most libraries are devDependencies, so that only the parts in use are bundled. They also load far faster so.
  esbuildPlugins: [licenceNotices(["quickjs-emscripten-core", "@jitl/quickjs-wasmfile-release-sync"])],
});
