import { writeFile } from "node:fs/promises";
import type { Options } from "tsup";
import { licenceNotices } from "../../scripts/licence-notices";
import { library } from "../../tsup.base";
import { buildStylesheet } from "./scripts/stylesheet";

export default {
  ...library,
  // The last two entries put the network components in a file of their own, which a bundler drops unless they are used.
  entry: { index: "src/index.ts", ui: "src/ui.ts", workflows: "src/workflows.ts", network: "src/network/index.ts" },
  // The entries must share their React contexts, in CommonJS too.
  splitting: true,
  dts: { entry: ["src/index.ts", "src/ui.ts"] },
  tsconfig: "tsconfig.json",
  platform: "neutral",
  target: "es2022",
  banner: { js: '"use client";' },
  // Its entry needs Ajv without depending on it, and the one file that the form imports has no CommonJS build.
  noExternal: [/^@rjsf\/core/],
  // The stylesheet includes React Flow's.
  esbuildPlugins: [licenceNotices(["@xyflow/react"])],
  async onSuccess() {
    await writeFile("dist/styles.css", await buildStylesheet("src/styles.css"));
  },
} satisfies Options;
