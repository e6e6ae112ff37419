#!/usr/bin/env node
// Finds the packages that prepare.mjs put beside this file or, in a clone, the workspace's own.
await import(new URL("bin/fredica.js", import.meta.resolve("@fredica/cli/package.json")));
