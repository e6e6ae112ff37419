import { cpus } from "node:os";
import { compare } from "./compare.mjs";
import { footprint } from "./footprint.mjs";
import { graphs, growth, soak } from "./growth/report.mjs";
import { speech } from "./speech/report.mjs";

const USAGE = `npm run bench                       Fredica against its peers: speed, import time and size
npm run bench -- growth [NAME...]   each scenario at a size and at ten times that size
npm run bench -- graphs FILE...     graphs given as { "parents": [[], [0], ...] }
npm run bench -- soak [MINUTES]     memory under a steady load
npm run bench -- speech errors|speed|memory FOLDER...   Whisper, on clips that each have a .txt`;

function peers() {
  compare();
  footprint();
}

const [name = "peers", ...args] = process.argv.slice(2);
const command = new Map(Object.entries({ peers, growth, graphs, soak, speech })).get(name);
if (command) {
  console.log(`Node ${process.versions.node}, ${cpus().length} ${process.arch} cores, ${process.platform}`);
  command(args);
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
