import { fileURLToPath } from "node:url";
import { defineConfig } from "tsup";
import { library } from "../../tsup.base";

export default defineConfig({
  ...library,
  entry: { index: "src/index.ts", client: "src/client/index.ts" },
  splitting: false,
  // A host need not install these, so the types of `client.models` and `client.networks` are copied in.
  dts: {
    compilerOptions: {
      paths: {
        "@fredica/executors-llm": ["../executors-llm/dist/index.d.ts"],
        "@fredica/network": ["../network/dist/index.d.ts"],
      },
    },
  },
  // The client needs only FredicaError, and importing it would bring zod into a page. A copy passes `instanceof` too.
  noExternal: ["@fredica/core/model"],
  esbuildOptions(options) {
    options.alias = { "@fredica/core/model": fileURLToPath(new URL("../core/src/model/errors.ts", import.meta.url)) };
  },
});
