import { copyFile, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { noticesFor } from "../../../scripts/licence-notices";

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
    logOverride: { "ignored-bare-import": "silent" },
  });
  const main = Object.entries(metafile.outputs).find(([, { entryPoint }]) => entryPoint === "src/app/main.tsx");
  const page = (await readFile("src/app/index.html", "utf8"))
    .replace("main.js", basename(main?.[0] ?? ""))
    .replace("main.css", basename(main?.[1].cssBundle ?? ""));
  await writeFile(join(folder, "index.html"), page);
  await copyFile("src/app/icon.svg", join(folder, "icon.svg"));
  await writeFile(join(folder, "notices.txt"), await noticesFor(Object.keys(metafile.inputs)));
}
