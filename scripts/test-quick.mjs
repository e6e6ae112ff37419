import { runNode } from "./setup/commands.mjs";
import { setUp } from "./setup/index.mjs";

setUp();
runNode("node_modules/vitest/vitest.mjs", "run", "--project=quick", "--tagsFilter=!slow", ...process.argv.slice(2));
