import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Plugin } from "esbuild";

const NOTICES_FILE = "THIRD-PARTY-NOTICES.txt";
const SEPARATOR = "\n----------\n\n";

/** The licences of the packages that a bundle's input files come from, and of what our own builds among them bundle. */
export async function noticesFor(inputs: readonly string[]): Promise<string> {
  const foldersLike = (pattern: RegExp): string[] => [...new Set(inputs.flatMap((path) => pattern.exec(path) ?? []))];
  const direct = foldersLike(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/).map(noticeOf);
  const inherited = foldersLike(/^\.\.\/[\w-]+\/dist/)
    .map((folder) => join(folder, NOTICES_FILE))
    .filter((file) => existsSync(file))
    .map((file) => readFile(file, "utf8"));
  const notices = (await Promise.all([...direct, ...inherited])).flatMap((text) => text.split(SEPARATOR));
  return [...new Set(notices)].sort().join(SEPARATOR);
}

async function noticeOf(folder: string): Promise<string> {
  const { name, license } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  const files = (await readdir(folder)).filter((entry) => /^(licen[cs]e|notice)/i.test(entry));
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
  return `${name}\n\n${texts.join("\n").trim() || license}\n`;
}

/** Writes the notices into dist, if the build bundles anything. `also` are packages that other steps copy from. */
export function licenceNotices(also: readonly string[] = []): Plugin {
  return {
    name: "licence-notices",
    setup(build) {
      // The ESM and CJS builds bundle the same packages.
      if (build.initialOptions.outExtension?.[".js"] === ".cjs") return;
      build.onEnd(async ({ metafile }) => {
        const inputs = [...Object.keys(metafile?.inputs ?? {}), ...also.map((name) => `node_modules/${name}`)];
        // tsup's shims are one line each, and are written to be copied into builds.
        const notices = await noticesFor(inputs.filter((path) => !path.includes("node_modules/tsup/")));
        if (!notices) return;
        await mkdir("dist", { recursive: true });
        await writeFile(join("dist", NOTICES_FILE), notices);
      });
    },
  };
}
