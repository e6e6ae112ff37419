import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { defineConfig } from "tsup";
import { library } from "../../tsup.base";

export default defineConfig({
  ...library,
  entry: ["src/index.ts", "src/config.ts"],
  // Splitting keeps each command's imports out of the file that prints the help.
  splitting: true,
  shims: true,
  async onSuccess() {
    const env = { PATH: "" };
    writeFileSync("dist/workflow.schema.json", execFileSync(process.execPath, ["bin/fredica.js", "schema"], { env }));
  },
});
