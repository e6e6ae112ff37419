import { existsSync } from "node:fs";
import { join } from "node:path";
import { setUp } from "./setup/index.mjs";
import { ffmpeg, helpfulPrograms } from "./setup/programs.mjs";
import { root } from "./setup/workspace.mjs";

// npm runs scripts in the package's folder, and keeps the one where the user typed in INIT_CWD.
process.chdir(process.env.INIT_CWD ?? ".");
const args = process.argv.slice(2);
const source = args.length === 0 || /^(-i|-h|--)/.test(args[0]) ? undefined : args.shift();

// The sample has subtitles, so it needs only ffmpeg.
const isDownload = /:\/\/|bilibili\.com\/video\/|^(bv|av)\w+$/i.test(source ?? "");
const isReal = isDownload || existsSync(source ?? "");
setUp({ programs: [ffmpeg], optionalPrograms: isReal ? helpfulPrograms({ downloads: isDownload }) : [] });

const { main } = await import("@fredica/cli");
const input = `--input=source=${source ?? join(root, "examples/sample.mkv")}`;
process.exitCode = await main(["run", "sys_video_pipeline", input, ...args]);
