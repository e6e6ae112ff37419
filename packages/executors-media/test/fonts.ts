import { mkdir, symlink, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { afterAll, beforeAll, vi } from "vitest";
import { exec } from "./workspace";

const filesOf = async (pattern) =>
  (await exec("fc-list", ["-f", "%{file}\n", pattern])).stdout.split("\n").filter(Boolean);

/** Those that set-up installs with apt. Where they are absent, as on macOS, others will do. */
export const [LATIN_FONT, CHINESE_FONT] = await Promise.all(
  [
    ["DejaVu Sans:style=Book", "Helvetica"],
    ["WenQuanYi Micro Hei", ":charset=4eca"],
  ].map(async ([wanted, any]) => (await filesOf(wanted))[0] ?? (await filesOf(any))[0]),
);

/** Writes a set-up of fontconfig that has these fonts and no others, and gives its path. */
export async function onlyFonts(folder, files) {
  await mkdir(join(folder, "fonts"), { recursive: true });
  for (const file of new Set(files)) await symlink(file, join(folder, "fonts", basename(file)));
  const places = `<dir>${join(folder, "fonts")}</dir><cachedir>${join(folder, "cache")}</cachedir>`;
  await writeFile(join(folder, "fonts.conf"), `<fontconfig>${places}</fontconfig>`);
  return join(folder, "fonts.conf");
}

/** What OCR reads back depends on the font, so a file that draws text must not use whichever the machine prefers. */
export function useKnownFonts(folder) {
  beforeAll(async () => {
    vi.stubEnv("FONTCONFIG_FILE", await onlyFonts(folder, [LATIN_FONT, CHINESE_FONT]));
  });
  afterAll(() => vi.unstubAllEnvs());
}
