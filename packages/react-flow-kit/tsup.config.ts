import { writeFile } from "node:fs/promises";
import type { Options } from "tsup";
import { library } from "../../tsup.base";
import { buildStylesheet } from "./scripts/stylesheet";

export default {
  ...library,
  tsconfig: "tsconfig.json",
  platform: "neutral",
  target: "es2022",
  banner: { js: '"use client";' },
  onSuccess: async () => writeFile("dist/styles.css", await buildStylesheet("src/styles.css")),
} satisfies Options;
