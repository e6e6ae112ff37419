import { setUp } from "./setup/index.mjs";
import { ffmpeg, helpfulPrograms } from "./setup/programs.mjs";

// npm runs scripts in the package's folder, and keeps the one where the user typed in INIT_CWD.
process.chdir(process.env.INIT_CWD ?? ".");

// Any video may be added later, so all that could help is installed now.
setUp({ programs: [ffmpeg], optionalPrograms: helpfulPrograms({ downloads: true }) });

const { main } = await import("@fredica/cli");
process.exitCode = await main(["serve", ...(process.stdout.isTTY ? ["--open"] : []), ...process.argv.slice(2)]);
