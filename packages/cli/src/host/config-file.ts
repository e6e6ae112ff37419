import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { isModuleNamespaceObject } from "node:util/types";
import * as core from "@fredica/core";
import { checkExecutor, didYouMean, messageOf, quote } from "@fredica/core/internal";
import * as zod from "zod";
import * as helpers from "../config";
import { Refusal } from "../refusal";
import { codeCacheFolder } from "./usual-folders";

// Imported, its large CommonJS file would first be scanned for exports, which takes longer than running it.
const { createJiti }: typeof import("jiti") = createRequire(import.meta.url)("jiti");

const EXPORT_DEFAULT = "It must end with `export default defineConfig({ … })`.";

const list = zod.array(zod.unknown()).optional();
const texts = zod.array(zod.string().min(1)).optional();
const object = zod.looseObject({}).optional();
const checkedByEngine = zod.unknown().optional();

const configSchema = zod.strictObject({
  executors: list,
  systemDefinitions: list,
  models: list,
  media: object,
  paths: object,
  allowPaths: texts,
  allowHosts: texts,
  materials: checkedByEngine,
  config: checkedByEngine,
  secrets: zod.union([zod.looseObject({}), zod.function()], "must be an object or a function").optional(),
  resources: checkedByEngine,
  concurrency: checkedByEngine,
  leaseMs: checkedByEngine,
  limits: checkedByEngine,
} satisfies Record<keyof helpers.FredicaConfig, unknown>);

/** Runs a config file. jiti compiles its TypeScript, which Node 20 cannot. */
export async function loadConfig(path: string): Promise<helpers.FredicaConfig> {
  if (!existsSync(path)) throw new Refusal("invalid_config", `The config file ${path} does not exist.`);
  const jiti = createJiti(path, {
    fsCache: join(codeCacheFolder(), "config"),
    interopDefault: true,
    virtualModules: { "@fredica/cli/config": helpers, ...standInsFor(path) },
  });
  const config = await jiti.import<helpers.FredicaConfig>(path, { default: true }).catch((error: unknown) => {
    // Node adds the files that led to a missing module, and jiti the place of a syntax error.
    const [message = ""] = messageOf(error).split(/\nRequire stack/);
    throw new Refusal("invalid_config", `${placeOf(error, path)}: ${message.split(`${path}:`)[0]?.trim() || message}`);
  });

  // With no default export, jiti gives the module itself.
  if (isModuleNamespaceObject(config) || Object.hasOwn(Object(config), "__esModule")) {
    throw new Refusal("invalid_config", `${path}: ${EXPORT_DEFAULT}`);
  }
  const [issue] = configSchema.safeParse(config).error?.issues ?? [];
  if (issue) throw new Refusal("invalid_config", `${path}: ${explain(issue)}`);
  try {
    // The engine would too, but it knows neither the file nor their places in its list.
    config.executors?.forEach(checkExecutor);
  } catch (error) {
    throw new Refusal("invalid_config", `${path}: ${messageOf(error)}`);
  }
  return { ...config, allowPaths: config.allowPaths?.map((allowed) => resolve(dirname(path), allowed)) };
}

/** The command's own copies, for a folder in which nothing is installed. */
function standInsFor(path: string): Record<string, unknown> {
  const folders = createRequire(path).resolve.paths("zod") ?? [];
  const isInstalled = (name: string): boolean => folders.some((folder) => existsSync(join(folder, name)));
  return Object.fromEntries(Object.entries({ "@fredica/core": core, zod }).filter(([name]) => !isInstalled(name)));
}

function placeOf(error: unknown, path: string): string {
  const line = String((error as Error)?.stack)
    .split(`${path}:`)[1]
    ?.match(/^\d+/);
  return line ? `${path}:${line[0]}` : path;
}

function explain(issue: zod.core.$ZodIssue): string {
  if (issue.code === "unrecognized_keys") {
    const [name = ""] = issue.keys;
    const hint = didYouMean(name, Object.keys(configSchema.shape));
    return `${quote(name)} is not a setting.${hint || " Export the settings as `export default defineConfig({ … })`."}`;
  }
  if (issue.path.length > 0) return `${issue.path.join(".")}: ${issue.message}.`;
  return EXPORT_DEFAULT;
}
