import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build, type Metafile } from "esbuild";

/** Bundles the browser app, with the other packages' builds. Each asset's name holds a hash of its content. */
export async function buildApp(folder: string): Promise<void> {
  const { metafile } = await build({
    entryPoints: ["src/app/main.tsx"],
    outdir: join(folder, "assets"),
    entryNames: "[name]-[hash]",
    tsconfigRaw: { compilerOptions: { jsx: "react-jsx", useDefineForClassFields: false } },
    loader: { ".woff2": "file" },
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    minify: true,
    metafile: true,
    // Zod would otherwise try `eval`, which the browser reports as a breach of the page's policy.
    banner: { js: "globalThis.__zod_globalConfig ??= { jitless: true };" },
    logOverride: { "ignored-bare-import": "silent" },
  });
  const main = Object.entries(metafile.outputs).find(([, { entryPoint }]) => entryPoint === "src/app/main.tsx");
  const page = (await readFile("src/app/index.html", "utf8"))
    .replace("main.js", basename(main?.[0] ?? ""))
    .replace("main.css", basename(main?.[1].cssBundle ?? ""));
  await writeFile(join(folder, "index.html"), page);
  await copyFile("src/app/icon.svg", join(folder, "icon.svg"));
  await writeFile(join(folder, "licences.txt"), await licencesOf(metafile));
}

async function licencesOf({ inputs }: Metafile): Promise<string> {
  const folders = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set(folders)].map(async (folder) => {
    const { name, license } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
    const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name}\n\n${file ? await readFile(join(folder, file), "utf8") : license}\n`;
  });
  return (await Promise.all(notices)).join("\n----------\n\n");
}
