import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  oxc: { jsx: { runtime: "automatic" } },
  resolve: {
    // Tests import the source, so that an edit needs no build.
    alias: [
      { find: "@fredica/core/model", replacement: `${packages}/core/src/model/index.ts` },
      { find: "@fredica/http/client", replacement: `${packages}/http/src/client/index.ts` },
      { find: "@fredica/network/model", replacement: `${packages}/network/src/model/index.ts` },
      { find: "@fredica/react-flow-kit/ui", replacement: `${packages}/react-flow-kit/src/ui.ts` },
      { find: /^@fredica\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
    ],
  },
  test: {
    include: ["packages/*/{src,test}/**/*.test.{ts,tsx}", "tests/**/*.test.ts"],
    globalSetup: [`${packages}/core/scripts/embed-sandbox.ts`],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
