// This runs as it is. For types in your editor: npm install --save-dev @fredica/cli
import { defineConfig, defineExecutor, z } from "@fredica/cli/config";

const greet = defineExecutor({
  type: "GREET",
  description: "Says hello.",
  // "repeatable" if it changes something and can safely run twice, and "once" if it bills or sends.
  effects: "none",
  input: z.object({ name: z.string().describe("Whom to greet.") }),
  output: z.object({ text: z.string() }),
  run: async ({ name }) => ({ text: `Hello, ${name}!` }),
});

export default defineConfig({ executors: [greet] });
