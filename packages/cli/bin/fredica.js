#!/usr/bin/env node
import module from "node:module";
import { main } from "../dist/index.js";

// Most of a short command's time goes to compiling modules, which Node 22 and later can cache.
module.enableCompileCache?.();
const exitCode = await main(process.argv.slice(2));

// A config file may have opened a connection pool, which would keep the process alive. Pipes are emptied first.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
process.exit(exitCode);
