import type { Options } from "tsup";
import { licenceNotices } from "./scripts/licence-notices";

/** How every package is built: ESM, CJS and types, for the oldest Node that is supported. */
export const library: Options = {
  entry: ["src/index.ts"],
  format: ["esm", "cjs"],
  target: "node20",
  tsconfig: "../../tsconfig.base.json",
  removeNodeProtocol: false,
  dts: true,
  clean: true,
  esbuildPlugins: [licenceNotices()],
};
