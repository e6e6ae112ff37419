import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig, type TestUserConfig, type ViteUserConfig } from "vitest/config";
import tsconfig from "./tsconfig.json" with { type: "json" };

const inRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const ALL = ["packages/*/{src,test}/**/*.test.{ts,tsx}", "tests/**/*.test.ts"];
const INSTALLS = ["tests/packaging/*.test.ts"];
const MODELS = ["tests/models/*.test.ts"];
/** They mock a module, or set what one reads as it loads. Other files share their worker, which spares each its imports. */
const ISOLATED = [
  "packages/executors-media/src/{download/*,tasks/download}.test.ts",
  "packages/transcriber-whisper/{src,test}/**/*.test.ts",
];
/** They need no program but Node. */
const QUICK = [
  "packages/{core,executors-llm,file-roots,network,react-flow-kit,store-memory,store-sqlite}/src/**/*.test.{ts,tsx}",
  "tests/engine/*.test.ts",
];

// Tests import the source, so that an edit needs no build.
const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [path]]) => ({
  find: new RegExp(`^${name.replace("*", "([\\w-]+)")}$`),
  replacement: inRoot(path.replace("*", "$1")),
}));

/** Outside the tier of models, Whisper is neither downloaded nor found in the machine's cache. */
const NO_MODELS = { HF_HUB_OFFLINE: "1", HF_HUB_CACHE: inRoot("node_modules/.cache/no-models") };

const tier = (name: string, test: TestUserConfig): ViteUserConfig => ({
  oxc: { jsx: { runtime: "automatic" } },
  resolve: { alias },
  test: { name, env: name === "models" ? {} : NO_MODELS, testTimeout: 60_000, hookTimeout: 60_000, ...test },
});

export default defineConfig({
  test: {
    globalSetup: ["packages/core/scripts/embed-sandbox.ts", "tests/cluster/support/shared-postgres.ts"],
    // Tests spend much of their time waiting for timers and for other processes.
    maxWorkers: availableParallelism() + 1,
    tags: [{ name: "slow", description: "Takes seconds or needs a server, so `npm run test:quick` leaves it out" }],
    // They start in the order of their names, which puts the longest files first.
    projects: [
      tier("installs", { include: INSTALLS }),
      tier("integration", { include: ALL, exclude: [...INSTALLS, ...MODELS, ...ISOLATED, ...QUICK], isolate: false }),
      tier("isolated", { include: ISOLATED }),
      tier("quick", { include: QUICK, isolate: false }),
      // A model uses every core, so these run last, and one at a time.
      tier("models", { include: MODELS, maxWorkers: 1, sequence: { groupOrder: 1 } }),
    ],
  },
});
