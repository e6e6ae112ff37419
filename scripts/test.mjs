import { runNode, runNodeTogether } from "./setup/commands.mjs";
import { setUp } from "./setup/index.mjs";
import { testPrograms } from "./setup/programs.mjs";

setUp({ programs: testPrograms, withTypes: true });
await runNodeTogether(
  ["node_modules/@biomejs/biome/bin/biome", "check", "--error-on-warnings"],
  ["node_modules/typescript/bin/tsc"],
  ["node_modules/typescript/bin/tsc", "--project", "tsconfig.web.json"],
);
runNode("node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2));
