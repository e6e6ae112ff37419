import { defineConfig } from "@fredica/cli/config";
import { keywords } from "./keywords";

export default defineConfig({ executors: [keywords] });
