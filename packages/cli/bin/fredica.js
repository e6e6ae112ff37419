#!/usr/bin/env node
import module from "node:module";
import { main } from "../dist/index.js";

// Most of a short command's time goes to compiling modules, which Node 22 and later can cache.
module.enableCompileCache?.();
process.exitCode = await main(process.argv.slice(2));
