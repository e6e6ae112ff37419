import { defineConfig } from "tsup";
import { library } from "../../tsup.base";

export default defineConfig([
  { ...library, shims: true, clean: ["!worker/**"] },
  { ...library, entry: ["src/process/worker.ts"], outDir: "dist/worker", format: "esm", dts: false },
]);
