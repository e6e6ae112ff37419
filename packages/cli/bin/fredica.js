#!/usr/bin/env node
import { main } from "../dist/index.js";

const exitCode = await main(process.argv.slice(2));

// A config file may have opened a connection pool, which would keep the process alive. Pipes are emptied first.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
process.exit(exitCode);
